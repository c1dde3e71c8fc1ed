// A row of a tile's table of points, already in Unity's axes.
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Talus
{
    public struct TalusPoint
    {
        const string Header = "id,asset,x,y,z,qx,qy,qz,qw,sx,sy,sz";
        const int Numbers = 10;

        public long Id;
        public string Asset;
        public Vector3 Position;
        public Quaternion Rotation;
        public Vector3 Scale;

        public static List<TalusPoint> ReadAll(string path)
        {
            var lines = File.ReadAllLines(path);
            if (lines.FirstOrDefault() != Header)
                throw new InvalidDataException($"{path} is not a table of points. Cook it again.");
            return lines.Skip(1).Select(line => Parse(line, path)).ToList();
        }

        // Only the asset's name can hold a comma, so it is whatever lies between the id and the numbers.
        static TalusPoint Parse(string line, string path)
        {
            var cells = line.Split(',');
            var first = cells.Length - Numbers;
            if (first < 2) throw new InvalidDataException($"{path} has a broken row: {line}");
            var asset = string.Join(",", cells, 1, first - 1);
            var values = cells.Skip(first).Select(cell => float.Parse(cell, CultureInfo.InvariantCulture)).ToArray();
            return new TalusPoint
            {
                Id = long.Parse(cells[0], CultureInfo.InvariantCulture),
                Asset = asset.StartsWith("\"") ? asset.Substring(1, asset.Length - 2).Replace("\"\"", "\"") : asset,
                Position = new Vector3(values[0], values[1], values[2]),
                Rotation = new Quaternion(values[3], values[4], values[5], values[6]),
                Scale = new Vector3(values[7], values[8], values[9]),
            };
        }
    }
}
