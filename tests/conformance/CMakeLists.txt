hangtime_test(conformance hangtime::box2d)
