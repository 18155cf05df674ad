# Tries ez on the types and objects of real engines. Part of ./dev.

engine_packages=(qtbase5-dev libeigen3-dev libbox2d-dev libbullet-dev libogre-1.12-dev libirrlicht-dev libassimp-dev)

# Two tasks may ask for it at once. Only headers are used, so what these depend on is left out.
conda_engines() { mkdir -p build && (flock 9 && conda_environment headers --no-deps entt jolt-physics sdl3) 9>build/headers.lock; }

engine_include_flags() {
    pkg-config --cflags-only-I Qt5Widgets eigen3 OGRE bullet | sed 's/-I/-isystem/g'
    echo -fPIC -isystem/usr/include/irrlicht "-isystem$(conda_engines)/include"
}

task_engines() { ## Test with SFML, SDL 2 and 3, Qt, Eigen, Box2D, Bullet, Jolt, Ogre, Irrlicht, assimp and EnTT, under the sanitizers
    need "${base_packages[@]}" "${test_packages[@]}" "${engine_packages[@]}"
    local prefix
    prefix=$(conda_engines)
    configure_sanitized -DEZ_TEST_ENGINES=ON -DCMAKE_PREFIX_PATH="$prefix"
    build sanitize --target test_engines test_sdl3
    run_tests sanitize -R '^engines' "$@"
}
