# Tries ez on the types and objects of real engines. Part of ./dev.

engine_packages=(qtbase5-dev libeigen3-dev libbox2d-dev libbullet-dev libogre-1.12-dev libirrlicht-dev libassimp-dev)

# Two tasks may ask for it at once.
entt_folder() { mkdir -p build && (flock 9 && conda_environment engines entt) 9>build/entt.lock; }

engine_include_flags() {
    pkg-config --cflags-only-I Qt5Widgets eigen3 OGRE bullet | sed 's/-I/-isystem/g'
    echo -fPIC -isystem/usr/include/irrlicht "-isystem$(entt_folder)/include"
}

task_engines() { ## Test with SFML, SDL2, Qt, Eigen, Box2D, Bullet, Ogre, Irrlicht, assimp and EnTT, under the sanitizers
    need "${base_packages[@]}" "${test_packages[@]}" "${engine_packages[@]}"
    local entt
    entt=$(entt_folder)
    configure_sanitized -DEZ_TEST_ENGINES=ON -DCMAKE_PREFIX_PATH="$entt"
    build sanitize --target test_engines
    run_tests sanitize -R '^engines$' "$@"
}
