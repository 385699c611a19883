// Each public method is a test. They run in a scratch folder, and their argument is that of the assets.
using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Hangtime;
using static Claims;

static class BindingTest
{
    static readonly string Floor = new string('#', 40);

    static HtShape Shape(HtShapeKind kind, double left, double bottom, double right, double top, uint id = 0) =>
        new HtShape { Kind = kind, A = new HtVec2(left, bottom), B = new HtVec2(right, top), Id = id };

    static HtGame Corridor(int players = 1) => new HtGame(
        HtLevel.Parse("P.k..D..G\n#########\n[legend]\nk = key flag=red\nD = door flag=red\n"),
        new HtTuning(), players);

    /// <summary>Gives the highest that the feet came, and the events.</summary>
    static HtEvent[] Play(HtCharacter hero, HtWorld world, string script, out double top)
    {
        var events = new HtEvent[0];
        top = double.MinValue;
        foreach (HtInput input in Ht.ParseScript(script))
        {
            events = events.Concat(hero.Step(world, input)).ToArray();
            top = Math.Max(top, hero.Pose.Position.Y);
        }
        return events;
    }

    static void Collect()
    {
        for (int i = 0; i < 3; ++i)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    public static void AJumpIsAsHighAsTyped()
    {
        var hero = new HtCharacter(new HtTuning { ["jump.height"] = 4.5 }, 5, 1);
        double top;
        HtEvent[] events = Play(hero, new HtWorld(Floor), "2\n70 jump", out top);
        Near(top, 5.5, 0.01);
        Has(string.Join(" ", events.Select(one => one.Type.Name())), "jump land");
        True(hero.Pose.Grounded && !hero.Pose.Flipped);
    }

    public static void AMistakeThrowsWithTheLibrarysMessage()
    {
        var tuning = new HtTuning();
        var hero = new HtCharacter(tuning, 5, 1);
        Has(Throws<HtException>(() => tuning["jump.heigth"] = 1).Message, "jump.height");
        Equal(Throws<HtException>(() => hero.Teleport(double.NaN, 0)).Failure, HtFailure.BadArgument);
        Has(Throws<HtException>(() => HtLevel.Load("nö {0}.txt")).Message, "nö {0}.txt");
        Throws<ArgumentNullException>(() => hero.Step(null, new HtInput()));
        Throws<ArgumentException>(() => tuning.Save("cut\0short"));
        hero.Dispose();
        hero.Dispose();
        Throws<ObjectDisposedException>(() => hero.Spring(1));
    }

    public static void NoLengthMayExceedItsArray()
    {
        var world = new HtWorld();
        var peer = new HtRollback(new HtState(Corridor(2)), new HtRollbackOptions());
        Throws<ArgumentException>(() => world.SetTiles(2, 2, new HtTile[3]));
        Throws<ArgumentException>(() => world.SetMovingShapes(new HtShape[1], 2));
        Throws<ArgumentException>(() => peer.Receive(new byte[4], 5));
        Equal(Throws<HtException>(() => peer.Packet(1, new byte[1])).Failure, HtFailure.ShortBuffer);
    }

    public static void ATuningIsSavedListedAndWatched()
    {
        var tuning = new HtTuning();
        string problem, seen = "";
        tuning.Watch("watched é.toml");
        new HtTuning { ["jump.height"] = 7 }.Save("watched é.toml");
        for (int i = 0; i < 4; ++i) tuning.Poll(1, out problem);
        Equal(tuning.Params.Single(param => param.Key == "jump.height").Value, 7);
        File.WriteAllText("watched é.toml", "[jump]\nheight = 3,5\n");
        for (int i = 0; i < 4; ++i) seen += tuning.Poll(1, out problem) ? "reloaded" : problem;
        Has(seen, "decimal comma");
        Equal(tuning["jump.height"], 7);
        tuning.Parse("[jump]\nheigth = 2\n");
        Has(tuning.Warnings.Single(), "heigth");
    }

    public static void AWorldIsTheSumOfItsTilesShapesAndCallback()
    {
        var world = new HtWorld();
        world.SetTiles(2, 1, new[] { HtTile.Solid, HtTile.Ladder });
        Equal(world[1, 0], HtTile.Ladder);
        world.SetShapes(Shape(HtShapeKind.Sensor, 20, 0, 22, 5, 3), Shape(HtShapeKind.Box, 4, 0, 5, 2));
        world.SetMovingShapes(new[] { Shape(HtShapeKind.Box, 8, 0, 9, 3, 8) }, 1);
        world.SetGather(area => HtWorld.Offer(Shape(HtShapeKind.Box, 12, 0, 13, 4)));
        Collect();
        HtHit hit;
        for (int i = 0; i < 4; ++i)
        {
            True(world.Cast(new HtBox(4 * i + 0.5, 10, 4 * i + 0.5, 10), 0, -20, out hit));
            Near(hit.Point.Y, i + 1, 0.01);
        }
        uint id;
        True(new HtCharacter(new HtTuning(), 21, 1).Senses(world, HtShapeKind.Sensor, out id) && id == 3);
    }

    public static void ACharacterIsPlacedThrownHurtLockedAndRestoredAndStrikesOnce()
    {
        var tuning = new HtTuning { ["strike.enabled"] = 1 };
        var world = new HtWorld(Floor);
        HtCharacter hero = new HtCharacter(tuning, 5, 1), snapshot = new HtCharacter(tuning, 0, 0);
        hero.Teleport(9, 4);
        snapshot.CopyFrom(hero);
        hero.Launch(-2, 3);
        Near(hero.Pose.Velocity.X, -2);
        True(hero.Hash != snapshot.Hash && hero.TakeHit(8, 4) && hero.Pose.Velocity.X > 0);
        hero.CopyFrom(snapshot);
        Equal(hero.Hash, snapshot.Hash);
        hero.Respawn(20, 1);
        hero.Spring(6);
        double top;
        Play(hero, world, "120", out top);
        Near(top, 7, 0.01);
        foreach (bool locked in new[] { true, false })
        {
            hero.SetLocked("strike", locked);
            int hits = 0;
            foreach (HtInput input in Ht.ParseScript("40 attack\n1"))
            {
                hero.Step(world, input);
                if (hero.HitTarget(1, new HtBox(15, 0, 25, 3))) ++hits;
            }
            Equal(hits, locked ? 0 : 1);
        }
    }

    public static void AMoveThatTakesTheBodyHoldsItsVelocityUntilItFindsAWall()
    {
        var tuning = new HtTuning();
        tuning.AddMove(new HtMove<HtNoData>
        {
            Name = "zip",
            Choose = (HtTick tick, ref HtNoData none) =>
            {
                if (tick.TakePress(HtButton.Custom1)) tick.Begin(takeControl: true);
                if (tick.Active && tick.FindWall(1, 0.1)) tick.End();
            },
            Steer = (HtTick tick, ref HtNoData none) =>
            {
                if (tick.Active) tick.HoldVelocity(6, 0);
            },
        });
        var hero = new HtCharacter(tuning, 1, 1.5);
        var world = new HtWorld(".....#", ".....#", "######");
        double top;
        Play(hero, world, "20 custom1", out top);
        Near(hero.Pose.Position.X, 3);
        Near(hero.Pose.Position.Y, 1.5);
        Play(hero, world, "60", out top);
        True(hero.Pose.Grounded && !hero.IsDoing("zip"));
    }

    struct Hop
    {
        public byte Count;
        public HtVec2 From;
    }

    static HtTuning TuningWithHop()
    {
        var tuning = new HtTuning();
        tuning.AddMove(new HtMove<Hop>
        {
            Name = "hop",
            Params = new[] { new HtParam { Key = "height", Value = 2, Help = "How high." } },
            Choose = (HtTick tick, ref Hop hop) =>
            {
                if (!tick.TakePress(HtButton.Custom1)) return;
                hop = new Hop { Count = (byte)(hop.Count + 1), From = tick.Position };
                tick.Launch(0, tick.SpeedToRise(tick.Param(0)));
                tick.Emit(HtEventType.Custom2);
            },
            Steer = (HtTick tick, ref Hop hop) =>
            {
                tick.MaxSpeed = 2;
                tick.FindWall(1, 1); // A call into C must not lose that change.
            },
        });
        tuning["hop.height"] = 5;
        return tuning;
    }

    public static void AMoveHasItsParametersDataAndEvents()
    {
        var hero = new HtCharacter(TuningWithHop(), 6, 1);
        Collect();
        double top;
        HtEvent[] events = Play(hero, new HtWorld(Floor), "2\n90 custom1\n30 right", out top);
        Near(top, 6, 0.01);
        Equal(events.Single(one => one.Type == HtEventType.Custom2).Move, 0);
        Equal(hero.GetMoveData<Hop>(0).Count, 1);
        Near(hero.GetMoveData<Hop>(0).From.X, 6);
        Near(hero.Pose.Velocity.X, 2);
        Throws<ArgumentException>(() => hero.GetMoveData<HtBox>(0));
    }

#pragma warning disable 0649 // Only its type matters.
    struct Unsavable { public bool Open; }
#pragma warning restore 0649

    public static void DataThatCannotBeSavedIsRefusedByName() => Has(
        Throws<ArgumentException>(() => new HtTuning().AddMove(new HtMove<Unsavable> { Name = "a" })).Message,
        "Unsavable.Open");

    public static void AnExceptionInACallbackComesOutAsItWasThrownAndPlayGoesOn()
    {
        Exception problem = new FormatException();
        HtTick kept = null;
        var tuning = new HtTuning();
        tuning.AddMove(new HtMove<HtNoData>
        {
            Name = "odd",
            Steer = (HtTick tick, ref HtNoData none) =>
            {
                kept = tick;
                if (problem != null) throw problem;
            },
        });
        var hero = new HtCharacter(tuning, 5, 1);
        var world = new HtWorld(Floor);
        Equal(Throws<FormatException>(() => hero.Step(world, new HtInput())), problem);
        problem = null;
        hero.Step(world, new HtInput());
        Throws<InvalidOperationException>(() => kept.Launch(0, 1));
        Throws<HtException>(() => tuning["no.key"] = 1);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference WorldThatRefersToItself()
    {
        var world = new HtWorld();
        world.SetGather(area => world[0, 0] = HtTile.Empty);
        return new WeakReference(world);
    }

    public static void ObjectsAreCollectedEvenIfTheirCallbacksReferToThem()
    {
        WeakReference[] worlds = Enumerable.Range(0, 100).Select(i => WorldThatRefersToItself()).ToArray();
        Collect();
        // Mono takes any word on the stack for a reference, so a few may stay.
        True(worlds.Count(world => world.IsAlive) < 10);
    }

    public static void TheStockGameOpensItsDoorAndIsDrawnCopiedAndSaved()
    {
        HtGame game = Corridor();
        HtState state = new HtState(game), loaded = new HtState(game), start = new HtState(game);
        var view = new HtBox(0, 0, 9, 3);
        HtThing key = state.Look(view).Single(thing => thing.Kind == HtThingKind.Key);
        Near(key.Points.Min(point => point.X), 2);
        Near(key.Points.Max(point => point.Y), 2);
        foreach (HtInput input in Ht.ParseScript("90 right")) state.Step(input);
        True(state.GetFlag("red") && state.Status.Won && state.Character().Pose.Finished);
        True(state.Look(view).Single(thing => thing.Kind == HtThingKind.Door).On);
        state.Save("save");
        loaded.Load("save");
        Equal(loaded.Hash, state.Hash);
        loaded.Parse(start.Format());
        state.CopyFrom(start);
        True(loaded.Hash == state.Hash && !state.GetFlag("red"));
        state.SetFlag("red", true);
        True(state.GetFlag("red") && state.Kill() && !state.Character().Pose.Alive);
    }

    public static void ALevelHasItsObjectsAndComesThroughAReader()
    {
        HtLevel level = HtLevel.Parse("P.B\n###\n[legend]\nB = bat health=3\n");
        Equal(level.Objects(0).Single().Kind, "bat");
        Equal(level.Property("health", 0, 0), "3");
        Equal(level.Property("health", 0), null);
        Func<string, byte[]> read = path =>
            File.Exists(Path.Combine(Argument, path)) ? File.ReadAllBytes(Path.Combine(Argument, path)) : null;
        level = HtLevel.Load("levels/1-stop-and-go.tmx", new HtLevelOptions { Art = true, Read = read });
        Has(level.Look(level.Rooms[0].Bounds)[0].Image, "tiles.png");
    }

    struct Bridge
    {
        [HtField(Max = 3)] public int Wait;
    }

    /// <summary>A bridge over a gap appears in the third tick that is spent crouching.</summary>
    static HtGame BridgeGame(int players, Action<Bridge> gathered) => HtGame.Define(new HtGameDef<Bridge>
    {
        Name = "bridge",
        World = new HtWorld("##..............G.", "##..............##"),
        Spawn = new HtVec2(1, 2),
        Data = new Bridge { Wait = 3 },
        Step = (HtState state, ref Bridge bridge, HtInput[] inputs) =>
        {
            if (inputs[0].IsHeld(HtButton.Down) && bridge.Wait > 0 && --bridge.Wait == 0)
                state.Emit(new HtEvent { Type = HtEventType.Custom1 });
            state.StepBase(inputs);
        },
        Gather = (area, bridge) =>
        {
            gathered?.Invoke(bridge);
            if (bridge.Wait == 0) HtWorld.Offer(Shape(HtShapeKind.Box, 2, 0, 16, 1));
        },
        Lost = (state, bridge) => state.Character().Pose.Position.Y < 0,
    }, TuningWithHop(), players);

    public static void AGameDecidesItsOwnWorldAndIsRecordedAndPlayedBack()
    {
        int seen = -1;
        HtGame game = BridgeGame(1, bridge => seen = bridge.Wait);
        Collect();
        HtState hasty = new HtState(game), patient = new HtState(game);
        foreach (HtInput input in Ht.ParseScript("60 right")) hasty.Step(input);
        True(hasty.Status.Lost);
        var recorder = new HtRecorder(patient);
        recorder.Step(Ht.ParseScript("1 down")[0]);
        Equal(seen, 2); // The world sees a change in the tick that makes it.
        bool won = false, heard = false;
        foreach (HtInput input in Ht.ParseScript("2 down\n480 right"))
        {
            heard |= recorder.Step(input).Any(one => one.Type == HtEventType.Custom1);
            won |= patient.Status.Won;
        }
        True(won && heard && patient.GetData<Bridge>().Wait == 0);
        recorder.Save("run");
        HtPlayback[] playbacks = { HtPlayback.Load(game, "run"), HtPlayback.Decode(game, recorder.Encode()) };
        foreach (HtPlayback playback in playbacks)
        {
            while (playback.Step()) { }
            Equal(playback.Status.FirstDifference, -1);
            Equal(playback.State.Hash, patient.Hash);
        }
        hasty.SetData(new Bridge { Wait = 1 });
        Equal(hasty.GetData<Bridge>().Wait, 1);
    }

    public static void ACheckFindsARouteThatWins()
    {
        HtGame game = Corridor();
        var check = new HtCheck(game, new HtCheckOptions { Needs = "red" });
        var state = new HtState(game);
        while (!check.Advance(1000)) { }
        Equal(check.Status.Verdict, HtVerdict.Beatable);
        foreach (HtInput input in Ht.ParseScript(check.Witness())) state.Step(input);
        True(state.Status.Won);
    }

    static HtRollback[] Peers(HtState start) =>
        new[] { 0, 1 }.Select(i => new HtRollback(start, new HtRollbackOptions { LocalPlayer = i })).ToArray();

    static void Exchange(HtRollback[] peers, byte[] buffer)
    {
        for (int i = 0; i < 2; ++i) True(peers[i].Receive(buffer, peers[1 - i].Packet(i, buffer)));
    }

    public static void TwoPeersReachTheStateOfAGameWithNoNetwork()
    {
        var offline = new HtState(Corridor(2));
        HtRollback[] peers = Peers(offline);
        HtInput[] first = Ht.ParseScript("20 right"), second = Ht.ParseScript("5\n15 jump");
        for (int tick = 0; tick < 20; ++tick)
        {
            offline.Step(new[] { first[tick], second[tick] });
            True(peers[0].Advance(first[tick]) && peers[1].Advance(second[tick]));
            Exchange(peers, new byte[(int)HtLimit.MaxPacketBytes]);
        }
        foreach (HtRollback peer in peers)
        {
            peer.Settle();
            Equal(peer.State.Hash, offline.Hash);
        }
        True(!peers[0].Receive(new byte[40], 40));
    }

    public static void TheCameraKeepsToItsBoundsAndAnImpactStopsTime()
    {
        var tuning = new HtTuning();
        var clock = new HtClock();
        var camera = new HtCamera(tuning, 10, 6);
        var juice = new HtJuice(tuning);
        camera.SetBounds(new HtBox(0, 0, 100, 100));
        camera.Follow(clock, -50, -50);
        Near(camera.View.Center.X, 5);
        camera.SetBounds(null);
        True(camera.Impact(clock, "heavy_hit", juice).Seconds > 0);
        clock.Add(1.0 / 59);
        True(!clock.NextTick() && juice.Advance(clock, 0).Flash > 0);
        Near(Ht.Ease("quad_in", 0.5), 0.25);
        var spring = new HtSpring { Frequency = 1 };
        spring.Advance(1, 0.5); // Half a swing about the target.
        Near(spring.Value, 2);
    }

    public static void EachEffectReachesThePictureUnlessThePlayerHasTurnedItOff()
    {
        var tuning = new HtTuning();
        var clock = new HtClock();
        var camera = new HtCamera(tuning, 1, 1);
        var juice = new HtJuice(tuning);
        camera.SetSize(8, 2);
        clock.SnapToDisplay(60);
        for (int scale = 0; scale <= 1; ++scale)
        {
            tuning.SetAccessibility(shake: scale, flash: scale);
            camera.Shake(1);
            camera.Cut();
            juice.Flash();
            clock.HitStop(1);
            clock.Add(0.0167);
            True(!clock.NextTick());
            camera.Follow(clock, 3, 0);
            Near(camera.View.Box.Max.X - camera.View.Box.Min.X, 8);
            Equal(camera.View.Angle != 0, scale == 1);
            Equal(juice.Advance(clock, 0).Flash > 0, scale == 1);
        }
    }

    public static void ATapBetweenTicksReachesExactlyOneAtAnyTimeScale()
    {
        var clock = new HtClock(50) { TimeScale = 0.5 };
        var latch = new HtLatch();
        latch.Feed(HtButton.Dash);
        latch.Feed(HtButton.None);
        latch.DropTaps();
        latch.Feed(HtButton.Jump);
        latch.Feed(HtButton.None, -0.5);
        clock.Add(0.13);
        string ticks = "";
        while (clock.NextTick())
        {
            HtInput input = latch.Take();
            ticks += $"{input.Pressed} {input.X / -8},";
        }
        Equal(ticks, "Jump 4,None 4,None 4,");
        Near(clock.Time.Alpha, 0.25);
        clock.Paused = true;
        True(clock.Paused);
    }

    public static void AFrameWithEveryKindOfCallAndCallbackMakesNoGarbage()
    {
        HtTuning tuning = TuningWithHop();
        tuning.Watch("none.toml");
        var stock = new HtState(new HtGame(HtLevel.Load(Path.Combine(Argument, "rooms/things.txt")), tuning));
        var own = new HtState(BridgeGame(2, null));
        var recorder = new HtRecorder(stock);
        HtRollback[] peers = Peers(own);
        var clock = new HtClock();
        var latch = new HtLatch();
        var camera = new HtCamera(tuning, 40, 20);
        var juice = new HtJuice(tuning);
        var packet = new byte[(int)HtLimit.MaxPacketBytes];
        double sum = 0;
        Action<int> frame = number =>
        {
            string problem;
            tuning.Poll(1.0 / 60, out problem);
            latch.Feed(number % 50 < 25 ? HtButton.Jump | HtButton.Custom1 : HtButton.None);
            clock.Add(1.0 / 60);
            while (clock.NextTick())
            {
                HtInput input = latch.Take();
                foreach (HtEvent happened in recorder.Step(input)) sum += happened.Type.Name().Length;
                foreach (HtRollback peer in peers) peer.Advance(input);
                foreach (HtEvent happened in peers[0].Events(HtRollbackList.Fresh)) sum += happened.Strength;
                Exchange(peers, packet);
            }
            HtCharacter hero = stock.Character();
            if (number % 100 == 0) camera.Impact(clock, "light_hit", juice);
            camera.Follow(clock, hero);
            sum += juice.Advance(clock, hero.PoseAt(clock.Time.Alpha).Velocity.Y).Flash + tuning["hop.height"];
            sum += hero.IsDoing("hop") || own.Status.Lost ? 0 : hero.GetMoveData<Hop>(0).Count;
            sum += peers[1].State.GetData<Bridge>().Wait;
            foreach (HtThing thing in stock.Look(camera.View.Box))
                foreach (HtVec2 point in thing.Points) sum += point.X + thing.Name.Length;
        };
        Func<Action<int>, long> garbage = action =>
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 200; ++i) action(i);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        };
        garbage(frame);
        Equal(garbage(frame), 0);
        True(stock.Status.Tick > 300 && peers[0].Status.Tick > 300 && sum > 0);
        // The measure sees even one small object.
        True(garbage(number => { if (number == 0) packet = new byte[1]; }) > 0);
    }
}
