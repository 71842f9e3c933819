namespace Spawnwell
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.InteropServices;
    using System.Text;

    /// <summary>A signal, variable, spawner or point. Make it once and keep it.</summary>
    public sealed class Name
    {
        internal readonly byte[] Bytes;
        public Name(string text) { Bytes = Encoding.UTF8.GetBytes(text + "\0"); }
    }

    // Turns the library's UTF-8 into strings. A text that it has seen before costs no allocation. It also goes the other way.
    sealed class Texts
    {
        readonly Dictionary<ulong, string> known = new Dictionary<ulong, string>();
        byte[] encoded = new byte[256];

        // It ends with a NUL, and lasts until the next call.
        internal byte[] Encode(string text)
        {
            int most = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (encoded.Length < most)
                encoded = new byte[most];
            encoded[Encoding.UTF8.GetBytes(text, 0, text.Length, encoded, 0)] = 0;
            return encoded;
        }

        internal string Of(IntPtr utf8)
        {
            ulong hash = 0xCBF29CE484222325;
            byte next;
            for (int i = 0; (next = Marshal.ReadByte(utf8, i)) != 0; ++i)
                hash = unchecked((hash ^ next) * 0x100000001B3);
            if (!known.TryGetValue(hash, out string text))
                known[hash] = text = Copy(utf8);
            return text;
        }

        internal static string Copy(IntPtr utf8)
        {
            int length = 0;
            while (Marshal.ReadByte(utf8, length) != 0)
                ++length;
            var bytes = new byte[length];
            Marshal.Copy(utf8, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }
}
