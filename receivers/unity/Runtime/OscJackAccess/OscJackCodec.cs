using System.Text;
using OscJack;

namespace Facebridge
{
    /// <summary>
    /// OscJack's parser and encoder without its server, whose thread ends for good at the first
    /// malformed datagram. Both are internal, so the .asmref beside this file compiles it into
    /// OscJack's assembly. They share static buffers: use them from the main thread only.
    /// </summary>
    public sealed class OscJackCodec
    {
        readonly OscPacketParser parser;
        readonly OscPacketEncoder encoder = new OscPacketEncoder();

        public OscJackCodec(OscMessageDispatcher.MessageCallback onMessage)
        {
            var dispatcher = new OscMessageDispatcher();
            dispatcher.AddCallback(string.Empty, onMessage);
            parser = new OscPacketParser(dispatcher);
        }

        public void Parse(byte[] message, int length) => parser.Parse(message, length);

        /// <summary>Encodes a message whose arguments are strings and floats.</summary>
        public byte[] Encode(string address, params object[] arguments)
        {
            var tags = ",";
            foreach (var argument in arguments) tags += argument is float ? "f" : "s";
            encoder.Clear();
            encoder.Append(Utf8AsChars(address));
            encoder.Append(tags);
            foreach (var argument in arguments)
            {
                if (argument is float) encoder.Append((float)argument);
                else encoder.Append(Utf8AsChars((string)argument));
            }
            var message = new byte[encoder.Length];
            System.Array.Copy(encoder.Buffer, message, message.Length);
            return message;
        }

        // The encoder writes the low byte of each char.
        static string Utf8AsChars(string text) =>
            new string(System.Array.ConvertAll(Encoding.UTF8.GetBytes(text), b => (char)b));
    }
}
