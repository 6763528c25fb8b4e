using System.IO;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Recording, for a bug report or a comparison. A plain World plays a recording.
    public sealed partial class FootholdScene
    {
        /// <summary>
        /// Begins to record all that moves or changes, the mirrored colliders included. It keeps the last
        /// <paramref name="seconds"/>, or everything for 0. Any earlier recording is dropped. For the other settings,
        /// call <see cref="World.StartRecording"/> on <see cref="world"/>.
        /// </summary>
        public void StartRecording(float seconds = 0)
        {
            RecordingDesc desc = RecordingDesc.Default;
            desc.Seconds = seconds;
            world.StartRecording(desc);
        }

        /// <summary>Ends the recording, which can still be saved until the next is started.</summary>
        public void StopRecording() => world.StopRecording();

        /// <summary>
        /// Ends the recording's present tick and gives it your own number, by which two recordings can be lined up.
        /// </summary>
        public void LabelRecording(ulong label) => world.LabelRecording(label);

        /// <summary>The recording so far, which goes on.</summary>
        public byte[] SaveRecording() => world.SaveRecording();

        /// <summary>
        /// Writes the same to a file, and returns its full path. A relative path is taken from
        /// <see cref="Application.persistentDataPath"/>.
        /// </summary>
        public string SaveRecordingToFile(string path)
        {
            path = Path.Combine(Application.persistentDataPath, path);
            File.WriteAllBytes(path, SaveRecording());
            return path;
        }
    }
}
