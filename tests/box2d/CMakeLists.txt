hangtime_test(box2d hangtime::box2d)
