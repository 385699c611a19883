// The C# side of tests/bindings/run.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Hangtime;
using Hangtime.Interop;

static class Program
{
    static int Main(string[] arguments)
    {
        switch (arguments[0])
        {
            case "binding": return Claims.Run(typeof(BindingTest), arguments[1]);
            case "ferry": return Claims.Run(typeof(FerryTest), arguments[1]);
            case "hashes": PrintHashes(arguments[1], arguments[2]); return 0;
            case "layouts": PrintLayouts(); return 0;
            default: return 2;
        }
    }

    /// <summary>As tests/c/programs/hashes.cpp does.</summary>
    static void PrintHashes(string level, string script)
    {
        var state = new HtState(new HtGame(HtLevel.Load(level), new HtTuning()));
        HtInput[] inputs = Ht.ParseScript(File.ReadAllText(script));
        for (int tick = 1; tick <= inputs.Length; ++tick)
        {
            state.Step(inputs[tick - 1]);
            if (tick % 60 == 0 || tick == inputs.Length) Console.WriteLine($"{tick} {state.Hash:x16}");
        }
    }

    /// <summary>As layouts.lua does, for each struct that C sees.</summary>
    static void PrintLayouts()
    {
        Type[] all = typeof(Ht).Assembly.GetTypes();
        Func<string, string> plain = name => name.Replace("_", "").ToLowerInvariant();
        Type[] hidden = typeof(Native).GetNestedTypes().Where(type => type.IsValueType).ToArray();
        var shared = all.Where(type => type.Namespace == "Hangtime" && type.IsValueType && !type.IsEnum &&
            !type.IsNested && !type.IsGenericType && type != typeof(HtNoData) &&
            hidden.All(raw => plain(raw.Name) != plain(type.Name)));
        foreach (Type type in hidden.Concat(shared))
        {
            Console.WriteLine($"{plain(type.Name)} {Marshal.SizeOf(type)}");
            foreach (FieldInfo field in type.GetFields(HtFieldAttribute.Members))
            {
                Type held = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
                IntPtr offset = Marshal.OffsetOf(type, field.Name);
                Console.WriteLine($"{plain(type.Name)}.{plain(field.Name)} {offset} {Marshal.SizeOf(held)}");
            }
        }
    }
}

static class Claims
{
    public static string Argument;

    /// <summary>Runs each public method, and returns the status for the process.</summary>
    public static int Run(Type tests, string argument)
    {
        Argument = argument;
        int status = 0;
        foreach (MethodInfo test in tests.GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine("ok      " + test.Name);
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED  {test.Name}\n{failure.InnerException}");
                status = 1;
            }
        }
        return status;
    }

    public static void True(bool claim)
    {
        if (!claim) throw new Exception("not so");
    }

    public static void Equal<T>(T got, T wanted)
    {
        if (!Equals(got, wanted)) throw new Exception($"got {got}, wanted {wanted}");
    }

    public static void Near(double got, double wanted, double tolerance = 1e-6)
    {
        if (!(Math.Abs(got - wanted) <= tolerance)) throw new Exception($"got {got}, wanted {wanted}");
    }

    public static void Has(string text, string part)
    {
        if (!text.Contains(part)) throw new Exception($"no '{part}' in: {text}");
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T expected) { return expected; }
        throw new Exception("no " + typeof(T).Name + " was thrown");
    }
}
