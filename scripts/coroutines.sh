# Awaits ez from the coroutines of other libraries. Part of ./dev.

task_coroutines() { ## Await sequences and tasks from QCoro, Folly, Boost.Cobalt and Asio
    need g++ pkg-config qtbase5-dev qcoro-qt5-dev libasio-dev
    local here=tests/coroutines prefix compiler conda qt
    prefix=$(conda_environment coroutines gxx_linux-64 folly libboost-devel)
    compiler=$(echo "$prefix"/bin/*-conda-linux-gnu-g++)
    conda=(-isystem "$prefix/include" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib")
    qt=$(pkg-config --cflags --libs Qt5Core | sed 's/-I/-isystem/g')
    begin_trials
    # shellcheck disable=SC2086
    try qcoro env g++ -fPIC -isystem /usr/include/qcoro5/qcoro $here/qcoro.cpp $qt
    try asio env g++ $here/asio.cpp -pthread
    try folly env "$compiler" "${conda[@]}" -DGLOG_USE_GLOG_EXPORT $here/folly.cpp -lfolly -lboost_context -lglog -lfmt
    try cobalt env "$compiler" "${conda[@]}" $here/cobalt.cpp -lboost_cobalt
    end_trials
}
