using System.Collections.Generic;

namespace Facebridge
{
    /// <summary>What one tick says of the gestures and lines.</summary>
    public sealed class Playing
    {
        public static readonly Playing None = new Playing();

        internal string[] names = new string[0]; // replaced, never changed
        internal int started; // how many have, since facebridge began

        /// <summary>The gestures and lines that are playing, oldest first.</summary>
        public IReadOnlyList<string> Animations => names;
        /// <summary>The name of the line that is being spoken, and its text. Both are empty between lines.</summary>
        public string Line { get; internal set; } = "";
        public string Text { get; internal set; } = "";
        /// <summary>How far the line has come, in seconds.</summary>
        public float Position { get; internal set; }

        /// <summary>The address of the sound that is playing or about to, or empty. Its position is negative until it starts.</summary>
        public string Sound { get; internal set; } = "";
        public float SoundPosition { get; internal set; }

        internal void CopyTo(Playing other)
        {
            other.names = names;
            other.started = started;
            other.Line = Line;
            other.Text = Text;
            other.Position = Position;
            other.Sound = Sound;
            other.SoundPosition = SoundPosition;
        }
    }
}
