package pipeline

import (
	"slices"
	"strings"

	"facebridge/emotion"
	"facebridge/internal/character/mind"
	"facebridge/internal/face/arkit"
	"facebridge/internal/face/table"
)

// csvTable is the baked table. Its columns are those of the first tick.
type csvTable struct{ agents []string }

func (b *csvTable) header(u *Update) []string {
	header := slices.Concat([]string{"time"}, emotion.Names(), arkit.Names[:], []string{"headPitch", "headYaw", "headRoll"})
	for _, s := range u.Rig {
		// The prefix keeps a name apart from the columns above, and from being run as a formula.
		header = append(header, "rig:"+s.Name)
	}
	if u.Node != "" {
		header = append(header, "node")
	}
	if u.Mind != nil {
		header = append(header, "focus", "action", "goal", "say")
		for _, l := range u.Mind.Moods {
			header = append(header, "mood:"+l.Name)
		}
		for _, l := range u.Mind.Trust {
			header, b.agents = append(header, "trust:"+l.Name), append(b.agents, l.Name)
		}
	}
	return append(header, "animation", "line")
}

func (b *csvTable) row(line []byte, u *Update) []byte {
	line = table.AppendTime(line, u.Time)
	for _, values := range [][]float32{u.Character[:], u.Weights[:], u.Head[:]} {
		line = table.AppendValues(line, values...)
	}
	for _, s := range u.Rig {
		line = table.AppendValues(line, s.Weight)
	}
	if u.Node != "" {
		line = table.AppendText(line, u.Node)
	}
	if u.Mind != nil {
		line = b.appendMind(line, u)
	}
	return table.AppendText(line, u.Animation.Newest, u.Line.Name)
}

func (b *csvTable) appendMind(line []byte, u *Update) []byte {
	m, said := u.Mind, u.Mind.Say
	if u.Line.Says {
		said = strings.TrimSpace(said + " " + u.Line.Text)
	}
	line = table.AppendText(line, m.Focus, m.Action, m.Goal, said)
	for _, l := range m.Moods {
		line = table.AppendValues(line, l.Value)
	}
	for _, agent := range b.agents {
		if i := slices.IndexFunc(m.Trust, func(l mind.Level) bool { return l.Name == agent }); i >= 0 {
			line = table.AppendValues(line, m.Trust[i].Value)
		} else {
			line = table.AppendText(line, "")
		}
	}
	return line
}
