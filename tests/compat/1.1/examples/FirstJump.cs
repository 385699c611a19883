// A first jump in C#. In an engine, the loop's body goes in Update, with the real time and keys.
using System;
using Hangtime;

static class FirstJump
{
    static void Main()
    {
        var tuning = new HtTuning { ["jump.height"] = 3.5 };
        var world = new HtWorld("####################");
        var hero = new HtCharacter(tuning, 10, 1);
        var clock = new HtClock();
        var latch = new HtLatch();
        for (int frame = 0; frame < 144; ++frame)
        {
            latch.Feed(frame >= 10 ? HtButton.Jump : HtButton.None);
            clock.Add(1.0 / 144);
            while (clock.NextTick())
                foreach (HtEvent happened in hero.Step(world, latch.Take()))
                    Console.WriteLine(happened.Type);
            Console.WriteLine(hero.PoseAt(clock.Time.Alpha).Position); // Draw it here.
        }
    }
}
