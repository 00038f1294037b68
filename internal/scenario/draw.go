package scenario

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"facebridge/emotion"
	"facebridge/internal/files/plot"
)

const (
	columnWidth, rowHeight = 420.0, 190.0
	boxWidth, boxHeight    = 150.0, 46.0
)

type point struct{ x, y float64 }

// Rows puts each node as far down as its way from the start, and those that have none last.
func (s *Scenario) Rows() [][]*Node {
	rows := s.rowsByShortestWay()
	if s.IsScene {
		rows = s.rowsByLongestWay()
	}
	placed := slices.Concat(rows...)
	if apart := slices.DeleteFunc(slices.Clone(s.Nodes), func(n *Node) bool { return slices.Contains(placed, n) }); len(apart) > 0 {
		rows = append(rows, apart)
	}
	return rows
}

// rowsByLongestWay suits a story, in which only the edges that close a loop then point up.
func (s *Scenario) rowsByLongestWay() (rows [][]*Node) {
	var order []*Node // each before those that it leads to, but for loops
	seen := map[*Node]bool{}
	var visit func(*Node)
	visit = func(n *Node) {
		seen[n] = true
		for _, e := range slices.Backward(n.edges) {
			if !seen[e.To] {
				visit(e.To)
			}
		}
		order = slices.Insert(order, 0, n)
	}
	visit(s.Nodes[0])
	depth := map[*Node]int{}
	for _, n := range order {
		row := depth[n]
		if row == len(rows) {
			rows = append(rows, nil)
		}
		rows[row] = append(rows[row], n)
		for _, e := range n.edges {
			depth[e.To] = max(depth[e.To], row+1) // A node that has been placed stays where it is.
		}
	}
	return rows
}

// rowsByShortestWay suits a graph for recording, whose nodes of one stage lead to each other.
func (s *Scenario) rowsByShortestWay() (rows [][]*Node) {
	placed := map[*Node]bool{s.Nodes[0]: true}
	for row := s.Nodes[:1]; len(row) > 0; {
		var next []*Node
		for _, n := range row {
			for _, e := range n.edges {
				if !placed[e.To] {
					placed[e.To] = true
					next = append(next, e.To)
				}
			}
		}
		rows = append(rows, row)
		row = next
	}
	return rows
}

// SVG draws the graph, with each edge in the colour of its target emotion.
func (s *Scenario) SVG() string {
	rows := s.Rows()
	width := columnWidth * float64(len(slices.MaxFunc(rows, func(a, b []*Node) int { return len(a) - len(b) })))
	at := map[*Node]point{}
	for r, row := range rows {
		for c, n := range row {
			at[n] = point{width/2 + columnWidth*(float64(c)-float64(len(row)-1)/2), 90 + rowHeight*float64(r)}
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]g %[2]g" width="%[1]g" height="%[2]g" font-family="sans-serif" font-size="13" text-anchor="middle">`+"\n",
		width, rowHeight*float64(len(rows)-1)+140)
	fmt.Fprintf(&b, `<rect width="100%%" height="100%%" fill="white"/><text x="%g" y="34" font-size="18">%s</text>`+"\n", width/2, html.EscapeString(s.Name))
	for l, name := range emotion.Names() {
		fmt.Fprintf(&b, `<marker id="%s" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z" fill="%s"/></marker>`+"\n", name, plot.Colours[l])
	}
	var labels strings.Builder
	for _, e := range s.Edges {
		from, bend, to, share := curve(at[e.From], at[e.To])
		colour := plot.Colours[e.Emotion]
		fmt.Fprintf(&b, `<path d="M%.0f %.0fQ%.0f %.0f %.0f %.0f" fill="none" stroke="%s" stroke-width="2" marker-end="url(#%s)"/>`+"\n",
			from.x, from.y, bend.x, bend.y, to.x, to.y, colour, e.Emotion)
		on := between(between(from, bend, share), between(bend, to, share), share)
		fmt.Fprintf(&labels, `<text x="%.0f" y="%.0f" fill="%s" stroke="white" stroke-width="6" paint-order="stroke">%s<tspan x="%.0[1]f" dy="14" font-size="11">%[5]s</tspan></text>`+"\n",
			on.x, on.y-2, colour, html.EscapeString(e.Action), html.EscapeString(e.Label()))
	}
	b.WriteString(labels.String())
	for _, n := range s.Nodes {
		p := at[n]
		fmt.Fprintf(&b, `<g><title>%s</title><rect x="%g" y="%g" width="%g" height="%g" rx="9" fill="#f3f1f8" stroke="#555"/>`,
			html.EscapeString(cmp.Or(n.Say, n.Actor)+"\n"+n.Player), p.x-boxWidth/2, p.y-boxHeight/2, boxWidth, boxHeight)
		fmt.Fprintf(&b, `<text x="%g" y="%g" font-weight="bold">%s<tspan x="%[1]g" dy="16" font-weight="normal" font-size="11">%[4]s</tspan></text></g>`+"\n",
			p.x, p.y-3, n.Name, html.EscapeString(shorten(cmp.Or(n.Say, n.Actor))))
	}
	return b.String() + "</svg>\n"
}

// Label says in a few words what takes the edge.
func (e *Edge) Label() string {
	parts := slices.Clone(e.On)
	if len(e.Words) > 0 {
		parts = append(parts, "“"+e.Words[0]+"”")
	}
	if parts == nil {
		return fmt.Sprintf("%s, %g s", e.Emotion, e.Length.Seconds())
	}
	return strings.Join(parts, ", ")
}

func shorten(text string) string {
	if letters := []rune(text); len(letters) > 24 {
		return string(letters[:23]) + "…"
	}
	return text
}

func between(a, b point, share float64) point {
	return point{a.x + share*(b.x-a.x), a.y + share*(b.y-a.y)}
}

// curve joins two boxes, and says how far along it the label goes. Edges within a row bow apart by direction.
func curve(a, b point) (from, bend, to point, label float64) {
	if a == b {
		return point{a.x + boxWidth/2, a.y - 12}, point{a.x + 1.3*boxWidth, a.y}, point{a.x + boxWidth/2, a.y + 12}, 0.5
	}
	if a.y == b.y {
		side := math.Copysign(1, b.x-a.x)
		from, to = point{a.x + side*boxWidth/2, a.y - side*8}, point{b.x - side*boxWidth/2, b.y - side*8}
		return from, point{(a.x + b.x) / 2, a.y - side*(math.Abs(b.x-a.x)/columnWidth*70-30)}, to, 0.5
	}
	down, lean := math.Copysign(1, b.y-a.y), 40*math.Tanh(b.x-a.x)
	from, to = point{a.x + lean, a.y + down*boxHeight/2}, point{b.x - lean, b.y - down*boxHeight/2}
	bend = between(from, to, 0.5)
	if down < 0 {
		bend.x += boxWidth
	}
	return from, bend, to, 0.3
}
