// Lets tileproof play a C# game. Copy this file as it is, derive a class from TileproofGame, and
// give Serve or Connect a function that starts one from (seed, level, settings). `level` is null
// without a [generator]. In both, a number is a double, and an array is a List<object>.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Net.Sockets;
using System.Text;
using Table = System.Collections.Generic.Dictionary<string, object>;

public abstract class TileproofGame
{
    public enum Outcome { Running, Goal, Dead }

    public delegate TileproofGame Start(ulong seed, Table level, Table settings);

    /// <summary>Plays one tick with these buttons held.</summary>
    public abstract Outcome Tick(List<string> held);

    /// <summary>Where the character is, with y downwards.</summary>
    public abstract void Where(out double x, out double y, out string progress);

    /// <summary>Optional: rows of text as one string, for the digest and pictures.</summary>
    public virtual string Level() { return null; }

    /// <summary>Optional: a string that is equal only for states with the same future.</summary>
    public virtual string State() { return null; }

    /// <summary>Optional: true if Save and Load cover all that a tick can change.</summary>
    public virtual bool CanSave { get { return false; } }
    public virtual void Save(BinaryWriter saved) { throw new NotSupportedException("no Save"); }
    public virtual void Load(BinaryReader saved) { throw new NotSupportedException("no Load"); }

    /// <summary>For `serve`: answers on standard input and output, until the input ends.</summary>
    public static void Serve(Start start)
    {
        // What the game prints must not be taken for an answer.
        Console.SetOut(Console.Error);
        new Server(start).Run(Console.OpenStandardInput(), Console.OpenStandardOutput());
    }

    /// <summary>For `connect`: answers on tileproof's port, until tileproof hangs up.</summary>
    public static void Connect(Start start, int port, string token)
    {
        using (var client = new TcpClient("127.0.0.1", port) { NoDelay = true })
        {
            Stream stream = client.GetStream();
            byte[] greeting = Encoding.UTF8.GetBytes(token + "\n");
            stream.Write(greeting, 0, greeting.Length);
            new Server(start).Run(stream, stream);
        }
    }

    sealed class Server
    {
        static readonly string[] OutcomeNames = { "running", "goal", "dead" };
        readonly Start start;
        readonly Dictionary<double, byte[]> slots = new Dictionary<double, byte[]>();
        readonly StringBuilder answer = new StringBuilder();
        TileproofGame game;
        Outcome outcome;

        public Server(Start start) { this.start = start; }

        public void Run(Stream input, Stream output)
        {
            // The buffer is small, so that a slow game's answers leave before a long batch times out.
            var answers = new StreamWriter(output, new UTF8Encoding(false), 16384);
            var chunk = new byte[65536];
            var line = new MemoryStream();
            for (int count; (count = input.Read(chunk, 0, chunk.Length)) > 0; answers.Flush())
            {
                for (int i = 0; i < count; i++)
                {
                    line.WriteByte(chunk[i]);
                    if (chunk[i] != '\n') continue;
                    answers.Write(Answer(Encoding.UTF8.GetString(line.ToArray())));
                    line.SetLength(0);
                }
            }
        }

        string Answer(string line)
        {
            answer.Clear().Append('{');
            try
            {
                var request = (Table)new JsonReader(line).Value();
                var op = (string)request["op"];
                if (op == "start") Begin(request);
                else if (game == null) throw new InvalidOperationException("the game has not started");
                else if (op == "play") Play((List<object>)request["moves"]);
                else if (op == "save") Save((double)request["slot"]);
                else if (op == "load") Load((double)request["slot"]);
                else throw new FormatException("unknown op " + op);
            }
            catch (Exception error)
            {
                Console.Error.WriteLine(error);
                answer.Clear().Append("{\"error\":");
                Write(error.GetType().Name + ": " + error.Message);
            }
            return answer.Append("}\n").ToString();
        }

        void Begin(Table request)
        {
            game = null;
            slots.Clear();
            outcome = Outcome.Running;
            object level, settings;
            request.TryGetValue("level", out level);
            request.TryGetValue("settings", out settings);
            game = start((ulong)request["seed"], (Table)level, (Table)settings ?? new Table());
            answer.Append("\"path\":[");
            WritePlace();
            EndPath();
            WriteIfGiven("level", game.Level());
            if (game.CanSave) answer.Append(",\"can_save\":true");
        }

        void Play(List<object> moves)
        {
            answer.Append("\"path\":[");
            foreach (List<object> move in moves)
            {
                List<string> held = ((List<object>)move[1]).ConvertAll(button => (string)button);
                for (double ticks = (double)move[0]; ticks > 0 && outcome == Outcome.Running; ticks--)
                {
                    outcome = game.Tick(held);
                    WritePlace();
                }
            }
            EndPath();
        }

        void Save(double slot)
        {
            var bytes = new MemoryStream();
            bytes.WriteByte((byte)outcome);
            game.Save(new BinaryWriter(bytes));
            slots[slot] = bytes.ToArray();
        }

        void Load(double slot)
        {
            var bytes = new MemoryStream(slots[slot], false);
            outcome = (Outcome)bytes.ReadByte();
            game.Load(new BinaryReader(bytes));
        }

        void WritePlace()
        {
            double x, y;
            string progress;
            game.Where(out x, out y, out progress);
            answer.Append(answer[answer.Length - 1] == ']' ? ",[" : "[");
            answer.Append(Number(x)).Append(',').Append(Number(y)).Append(',');
            Write(progress ?? "");
            answer.Append(']');
        }

        static string Number(double value)
        {
            if (double.IsNaN(value) || double.IsInfinity(value))
                throw new ArithmeticException("Where gave an x or y that is not finite");
            // The shortest form, "R", differs between runtimes.
            return value.ToString("G17", CultureInfo.InvariantCulture);
        }

        void EndPath()
        {
            answer.Append("],\"outcome\":");
            Write(OutcomeNames[(int)outcome]);
            WriteIfGiven("state", game.State());
        }

        void WriteIfGiven(string key, string text)
        {
            if (text == null) return;
            answer.Append(",\"").Append(key).Append("\":");
            Write(text);
        }

        void Write(string text)
        {
            answer.Append('"');
            foreach (char c in text)
            {
                if (c >= ' ' && c <= '~' && c != '"' && c != '\\') answer.Append(c);
                else answer.Append("\\u").Append(((int)c).ToString("x4"));
            }
            answer.Append('"');
        }
    }

    // Reads the JSON that tileproof writes, and makes no attempt to refuse all else.
    sealed class JsonReader
    {
        readonly string text;
        int at, depth;

        public JsonReader(string text) { this.text = text; }

        public object Value()
        {
            if (Take('"')) return RestOfString();
            if (Take('['))
            {
                var list = new List<object>();
                while (!Take(']')) list.Add(Value());
                return list;
            }
            if (Take('{'))
            {
                var table = new Table();
                for (depth++; !Take('}');)
                {
                    var key = (string)Value();
                    // A double would round the request's seed.
                    bool isSeed = depth == 1 && key == "seed";
                    table[key] = isSeed ? ulong.Parse(Word(), CultureInfo.InvariantCulture) : Value();
                }
                depth--;
                return table;
            }
            string word = Word();
            if (word == "null") return null;
            if (word == "true" || word == "false") return word == "true";
            return double.Parse(word, NumberStyles.Float, CultureInfo.InvariantCulture);
        }

        void SkipSeparators()
        {
            while (text[at] <= ' ' || text[at] == ',' || text[at] == ':') at++;
        }

        bool Take(char mark)
        {
            SkipSeparators();
            if (text[at] != mark) return false;
            at++;
            return true;
        }

        string Word()
        {
            SkipSeparators();
            int first = at;
            while (text[at] > ' ' && text[at] != ',' && text[at] != ']' && text[at] != '}') at++;
            return text.Substring(first, at - first);
        }

        string RestOfString()
        {
            var value = new StringBuilder();
            for (char c; (c = text[at++]) != '"'; value.Append(c))
            {
                if (c != '\\') continue;
                c = text[at++];
                if (c == 'u')
                {
                    c = (char)Convert.ToInt32(text.Substring(at, 4), 16);
                    at += 4;
                }
                else c = "\"\\/\b\f\n\r\t"["\"\\/bfnrt".IndexOf(c)];
            }
            return value.ToString();
        }
    }
}
