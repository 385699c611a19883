// Ferry: ride over the lava, and rocket up to the beacon. `./dev example csharp` runs it.
// The world is the game's own shapes, as it would be in an engine.
using System;
using System.Diagnostics;
using Hangtime;

sealed class Ferry
{
    const double Width = 24, Height = 13.5; // Tiles.
    const int TickRate = 60;

    static readonly HtShape[] Scenery =
    {
        Shape(HtShapeKind.Box, -1, 0, 0, 40), Shape(HtShapeKind.Box, Width, 0, Width + 1, 40),
        Shape(HtShapeKind.Box, 0, 0, 6, 3), Shape(HtShapeKind.Box, 17, 0, 20, 3),
        Shape(HtShapeKind.Box, 20, 0, Width, 8), Shape(HtShapeKind.Hazard, 6, 0, 17, 1.5),
        Shape(HtShapeKind.Goal, 22, 8, 23, 10),
    };
    static readonly HtVec2 Start = new HtVec2(2, 3);

    public readonly HtCharacter Hero;
    public bool Won { get; private set; }

    readonly HtTuning tuning = new HtTuning(tickRate: TickRate);
    readonly HtClock clock = new HtClock(TickRate);
    readonly HtLatch latch = new HtLatch();
    readonly HtWorld world = new HtWorld();
    readonly HtShape[] ferry = new HtShape[1];
    readonly HtCamera camera;
    readonly HtJuice juice;
    int ticks;

    public Ferry(string tuningPath)
    {
        tuning.AddMove(Rocket.Move);
        try { tuning.Watch(tuningPath); }
        catch (HtException refused) { Console.Error.WriteLine(refused.Message); }
        world.SetShapes(Scenery);
        Hero = new HtCharacter(tuning, Start.X, Start.Y);
        juice = new HtJuice(tuning);
        camera = new HtCamera(tuning, Width, Height);
    }

    static void Main(string[] arguments)
    {
        var game = new Ferry(arguments.Length > 0 ? arguments[0] : "tuning.toml");
        var watch = Stopwatch.StartNew();
        using (var window = new Window("Ferry: arrows run, Space jumps, Space again rockets"))
        {
            for (double last = 0, now = 0; !window.Closed; last = now, now = watch.Elapsed.TotalSeconds)
            {
                game.Frame(window, now - last);
                window.Present();
            }
        }
    }

    public void Frame(Window window, double seconds)
    {
        string problem;
        tuning.Poll(seconds, out problem);
        if (problem != null) Console.Error.WriteLine(problem);
        while (window.NextChangeOfKeys()) latch.Feed(window.Held);
        clock.Add(seconds);
        while (clock.NextTick()) Tick(latch.Take());
        camera.Follow(clock, Width / 2, Height / 2);
        Draw(window, clock.Time.Alpha, juice.Advance(clock, Hero.Pose.Velocity.Y));
    }

    static HtShape Shape(HtShapeKind kind, double left, double bottom, double right, double top) =>
        new HtShape { Kind = kind, A = new HtVec2(left, bottom), B = new HtVec2(right, top) };

    /// <summary>It crosses and comes back in six seconds.</summary>
    static HtShape FerryAt(double tick)
    {
        double left = 10 - 4 * Math.Cos(2 * Math.PI * tick / (6 * TickRate));
        return Shape(HtShapeKind.OneWayBox, left, 2.5, left + 3, 3);
    }

    void Tick(HtInput input)
    {
        ferry[0] = FerryAt(++ticks);
        ferry[0].Id = 1;
        ferry[0].Velocity.X = (ferry[0].A.X - FerryAt(ticks - 1).A.X) * TickRate;
        world.SetMovingShapes(ferry, 1);

        foreach (HtEvent happened in Hero.Step(world, input))
            if (happened.Type == HtEventType.Land) juice.Land(happened.Strength);
        Won |= Hero.Senses(world, HtShapeKind.Goal);
        if (!Hero.Senses(world, HtShapeKind.Hazard)) return;
        Hero.Respawn(Start.X, Start.Y);
        camera.Impact(clock, "heavy_hit", juice);
    }

    void Draw(Window window, double alpha, HtSprite sprite)
    {
        window.Clear(0xf6e7cf, camera.View.Box);
        foreach (HtShape shape in Scenery)
        {
            if (shape.Kind != HtShapeKind.Goal)
            {
                window.Fill(shape.Kind == HtShapeKind.Hazard ? 0xe8603c : 0x4a4458, shape.A, shape.B);
                continue;
            }
            window.Fill(0x4a4458, new HtVec2(22.4, shape.A.Y), new HtVec2(22.6, 9.2));
            window.Fill(Won ? 0x3fb97a : 0xc9b99c, new HtVec2(22.1, 9.2), new HtVec2(22.9, shape.B.Y));
        }
        HtShape deck = FerryAt(ticks - 1 + alpha);
        window.Fill(0xa8763e, deck.A, deck.B);

        HtPose pose = Hero.PoseAt(alpha);
        var robot = new Figure { Window = window, Feet = pose.Position, Scale = sprite.Scale };
        robot.Scale.X *= pose.Facing;
        if (Hero.IsDoing("rocket")) robot.Fill(0xffb030, -0.55, -0.4, -0.38, 0.25);
        robot.Fill(0x4a4458, -0.6, 0.25, -0.35, 0.8);
        robot.Fill(sprite.Flash > 0.5 ? 0xffffff : 0x2f8fb5, -0.375, 0, 0.375, 1);
        robot.Fill(0xffffff, 0, 0.6, 0.375, 0.82);
    }

    /// <summary>Draws about the feet, squashed and mirrored.</summary>
    struct Figure
    {
        public Window Window;
        public HtVec2 Feet, Scale;

        public void Fill(int color, double left, double bottom, double right, double top) =>
            Window.Fill(color, At(left, bottom), At(right, top));

        HtVec2 At(double x, double y) => new HtVec2(Feet.X + x * Scale.X, Feet.Y + y * Scale.Y);
    }
}
