// A small puzzle: push each block onto a target. Replace it with a class that drives your own game.
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

public sealed class Game : TileproofGame
{
    const int Width = 8, Height = 7, Pillars = 4;
    static readonly List<string> Buttons = new List<string> { "left", "right", "up", "down" };
    static readonly int[] Steps = { -1, 1, -Width, Width };

    // Each is a set of cells, a bit for each.
    ulong walls, targets, blocks;
    int player;
    ulong dice;

    public static void Main(string[] arguments)
    {
        Start start = (seed, level, settings) => new Game(seed, Convert.ToInt32(settings["blocks"]));
        if (arguments.Length == 2) Connect(start, int.Parse(arguments[0]), arguments[1]);
        else Serve(start);
    }

    // Pulls the blocks off their targets, so that pushing them back is always a solution.
    Game(ulong seed, int blockCount)
    {
        if (blockCount < 1 || blockCount > 5) throw new ArgumentException("blocks must be 1 to 5");
        dice = seed;
        while (blocks == 0 || ((blocks | Bit(player)) & targets) != 0)
        {
            walls = blocks = 0;
            for (int cell = 0; cell < Width * Height; cell++)
            {
                int x = cell % Width, y = cell / Width;
                if (x == 0 || y == 0 || x == Width - 1 || y == Height - 1) walls |= Bit(cell);
            }
            for (int i = 0; i < Pillars; i++) walls |= Bit(FreeCell());
            for (int i = 0; i < blockCount; i++) blocks |= Bit(FreeCell());
            targets = blocks;
            player = FreeCell();
            for (int i = 0; i < 300; i++) Pull(Steps[Roll(Steps.Length)]);
        }
    }

    public override Outcome Tick(List<string> held)
    {
        int step = Steps[Buttons.IndexOf(held[0])], next = player + step;
        if (Has(blocks, next) && IsFree(next + step)) blocks ^= Bit(next) | Bit(next + step);
        if (IsFree(next)) player = next;
        return blocks == targets ? Outcome.Goal : Outcome.Running;
    }

    public override void Where(out double x, out double y, out string progress)
    {
        x = player % Width + 0.5;
        y = player / Width + 0.5;
        progress = blocks.ToString("x");
    }

    // With this, tileproof can try every state, and so prove a level impossible or find a dead end.
    public override string State() { return player + " " + blocks.ToString("x"); }

    public override bool CanSave { get { return true; } }

    public override void Save(BinaryWriter saved)
    {
        saved.Write(player);
        saved.Write(blocks);
    }

    public override void Load(BinaryReader saved)
    {
        player = saved.ReadInt32();
        blocks = saved.ReadUInt64();
    }

    public override string Level()
    {
        var rows = new StringBuilder();
        for (int cell = 0; cell < Width * Height; cell++)
        {
            if (cell > 0 && cell % Width == 0) rows.Append('\n');
            char floor = Has(blocks, cell) ? 'o' : Has(targets, cell) ? 'x' : '.';
            rows.Append(Has(walls, cell) ? '#' : cell == player ? 'S' : floor);
        }
        return rows.ToString();
    }

    void Pull(int step)
    {
        if (!IsFree(player + step)) return;
        if (Has(blocks, player - step)) blocks ^= Bit(player - step) | Bit(player);
        player += step;
    }

    int FreeCell()
    {
        int cell;
        do cell = Roll(Width * Height); while (!IsFree(cell));
        return cell;
    }

    // System.Random takes only 32 bits of a seed, and may change between runtimes.
    int Roll(int sides)
    {
        dice = unchecked(dice * 6364136223846793005 + 1442695040888963407);
        return (int)(dice >> 33) % sides;
    }

    bool IsFree(int cell) { return !Has(walls | blocks, cell); }
    static bool Has(ulong cells, int cell) { return (cells & Bit(cell)) != 0; }
    static ulong Bit(int cell) { return 1UL << cell; }
}
