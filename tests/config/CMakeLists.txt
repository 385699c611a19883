hangtime_test(config hangtime::config)
