// A move of the game's own: pressing jump in the air fires a rocket, for as long as it is held.
using Hangtime;

struct Rocket
{
    [HtField(Search = HtSearch.LessIsBetter)]
    public double SecondsBurnt;

    const int Speed = 0, Fuel = 1;

    public static readonly HtMove<Rocket> Move = new HtMove<Rocket>
    {
        Name = "rocket",
        Params = new[]
        {
            new HtParam { Key = "speed", Value = 7, Max = 50, Unit = "tiles/s", Help = "How fast it climbs." },
            new HtParam { Key = "fuel", Value = 0.5, Max = 10, Unit = "s", Help = "Landing refills it." },
        },
        Choose = Choose,
    };

    static void Choose(HtTick tick, ref Rocket rocket)
    {
        if (tick.Grounded) rocket.SecondsBurnt = 0;
        bool can = !tick.Footing && tick.Free && rocket.SecondsBurnt < tick.Param(Fuel);
        if (can && !tick.Active && tick.TakePress(HtButton.Jump)) tick.Begin();
        else if (tick.Active && !(can && tick.Input.IsHeld(HtButton.Jump))) tick.End();
        if (!tick.Active) return;
        tick.Launch(tick.Velocity.X, tick.Param(Speed));
        rocket.SecondsBurnt += tick.Seconds;
    }
}
