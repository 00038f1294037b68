using System;
using UnityEngine;
using UnityEngine.Networking;

namespace Facebridge
{
    /// <summary>Plays each line's sound in step with the mouth: its clip, or else what facebridge serves for it.</summary>
    [Serializable]
    public sealed class Voice
    {
        // A seek can be heard, and a tick, a frame and an audio buffer can together be nearly this late.
        const float MaxDriftSeconds = 0.08f;

        [Tooltip("Leave empty if facebridge plays the sound.")]
        public AudioSource source;
        [Tooltip("Optional. Each is named as its line is in the character file, and is played in place of facebridge's own sound.")]
        public AudioClip[] clips = new AudioClip[0];
        [Tooltip("Plays the sound this many seconds earlier, for loudspeakers that lag.")]
        [Range(-0.5f, 0.5f)] public float lead;

        [Tooltip("The stage's token, if facebridge serves its page on a network.")]
        public string stageToken = "";

        string line = "";
        AudioClip own; // the line's among the clips; null without one
        string address = "";
        UnityWebRequest request; // of that address, while it is under way
        AudioClip fetched;
        AudioClip playing;

        /// <summary>Call with each new tick. An old one's position would pull the sound back.</summary>
        internal void Follow(Playing now)
        {
            if (source == null) return;
            if (now.Line != line) own = Array.Find(clips, c => c != null && string.Equals(c.name, now.Line, StringComparison.OrdinalIgnoreCase));
            line = now.Line;
            Fetch(now.Sound);
            var clip = own != null ? own : fetched;
            if (clip != playing) Change(clip);
            if (clip == null) return;
            var position = (own != null ? now.Position : now.SoundPosition) + lead;
            // A clip that ends a little early must not be started again for its last moment.
            if (position < 0 || position >= clip.length - MaxDriftSeconds) return;
            if (source.isPlaying && Math.Abs(source.time - position) <= MaxDriftSeconds) return;
            if (!source.isPlaying) source.Play();
            source.time = position;
        }

        void Change(AudioClip clip)
        {
            if (playing != null) source.Stop();
            playing = clip;
            if (clip != null) source.clip = clip;
        }

        void Fetch(string wanted)
        {
            if (wanted != address)
            {
                Forget();
                address = wanted;
                if (!wanted.StartsWith("http", StringComparison.Ordinal)) return;
                request = UnityWebRequestMultimedia.GetAudioClip(wanted, AudioType.WAV);
                if (stageToken != "") request.SetRequestHeader("Authorization", "Bearer " + stageToken);
                request.SendWebRequest();
            }
            if (request == null || !request.isDone) return;
            if (request.result == UnityWebRequest.Result.Success) fetched = DownloadHandlerAudioClip.GetContent(request);
            else Debug.LogWarning("facebridge: a line's sound did not arrive from " + address + ": " + request.error, source);
            request.Dispose();
            request = null;
        }

        void Forget()
        {
            request?.Dispose();
            request = null;
            if (fetched == null) return;
            if (playing == fetched) Change(null);
            UnityEngine.Object.Destroy(fetched);
            fetched = null;
        }
    }
}
