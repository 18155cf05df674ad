# Draws the pictures of the README, the manual and the game. Part of ./dev.

# editor_picture NAME FILE FRAME [OPTIONS]
editor_picture() {
    build/demo/tools/ez-editor "examples/$2.json" --record "build/film/$1" --size 1280x720 --font 14 --zoom 3 --frames $(($3 + 1)) "${@:4}"
    convert "$(printf 'build/film/%s/editor_%03d.bmp' "$1" "$3")" -scale 33.3334% +dither -colors 128 "docs/images/editor_$1.png"
}

# tutorial_picture STEP FRAMES...: those frames side by side.
tutorial_picture() {
    local frames=("${@:2}") film=build/film/tutorial_$1
    xvfb-run -a build/demo/examples/tutorial "$1" --record "$film"
    frames=("${frames[@]/#/$film/}")
    convert "${frames[@]/%/.bmp}" -alpha off -crop 660x800+310+0 +repage -resize 33% -bordercolor white -border 2x0 +append \
        +dither -colors 255 "docs/images/tutorial_$1.png"
}

game_picture() {
    local film=build/film/game
    xvfb-run -a build/demo/examples/game --record $film
    mogrify -format png -alpha off -resize 50% $film/*.bmp
    convert $film/0{120,145,200,240}.png -append +dither -colors 200 -unique-colors $film/palette.gif
    # It starts with the level, so that a viewer who shows only one frame shows the board.
    convert -delay 4 $film/0{140..255}.png $film/0{112..139}.png +dither -remap $film/palette.gif gif:- |
        gifsicle -O3 --lossy=40 >docs/images/game.gif
}

task_atlas() { ## Draw the game's atlas.png again from atlas.svg
    need librsvg2-bin fonts-comfortaa optipng
    rsvg-convert examples/game/atlas.svg -o examples/game/atlas.png
    optipng -quiet examples/game/atlas.png
}

task_pictures() { ## Draw the pictures of the README and the manual again
    need imagemagick gifsicle libsfml-dev xvfb xauth libgl1-mesa-dri
    build_demo demo easing_chart ez-editor game tutorial
    build/demo/examples/easing_chart >docs/images/easings.svg
    local film=build/film
    rm -rf "$film"
    build/demo/examples/demo --record "$film" --frames 36 --every 4 --zoom 2
    convert "$film/victory_020.bmp" -resize 50% +dither -colors 128 docs/images/inspect_scheduler.png
    convert "$film/zoo_035.bmp" -resize 50% +dither -colors 128 docs/images/inspect_animator.png
    editor_picture graph data/zoo_body 19
    editor_picture clip data/popup 3
    editor_picture skeleton data/walker 19 --state move
    editor_picture keys game/motion/mascot 9 --state cheer
    editor_picture feels game/motion/feels 0 --size 720x380
    tutorial_picture 1 0001 0003 0007 0020
    tutorial_picture 2 0002 0007 0012 0025
    tutorial_picture 3 0002 0008 0025 0040
    tutorial_picture 4 0003 0020 0036 0074
    tutorial_picture 5 0008 0010 0022 0035
    game_picture
}
