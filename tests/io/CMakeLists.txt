hangtime_test(io hangtime::io)
