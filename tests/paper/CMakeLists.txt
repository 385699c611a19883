hangtime_require(polyclipping)
hangtime_test(paper hangtime::paper hangtime::config hangtime_package::polyclipping)
