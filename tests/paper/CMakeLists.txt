hangtime_test(paper hangtime::paper hangtime::config)
