package visits

import (
	_ "embed"
	"html/template"
	"io"
	"math"
	"time"

	"facebridge/emotion"
	"facebridge/internal/files/plot"
)

//go:embed page.html
var pageText string

var page = template.Must(template.New("").Parse(pageText))

// section is a table under its plots.
type section struct {
	figures
	Charts []template.HTML
}

// gridDay is a day's row in the grid of all hours.
type gridDay struct {
	Name  string
	Hours [24]gridHour
}

type gridHour struct {
	Recorded bool
	Visits   int
	Shade    float64 // 1 for the busiest hour
}

// WriteHTML writes the report as one page that loads nothing.
func (r *Report) WriteHTML(w io.Writer) error {
	tables, total := r.tables(), r.total()
	return page.Execute(w, map[string]any{
		"Subject":  r.subject(),
		"Total":    total.cells(total.name),
		"Warnings": r.Warnings,
		"Sections": []section{{tables[0], charts(withGaps(r.byDay()))}, {tables[1], charts(r.everyHourOfDay())}},
		"Nodes":    r.nodeTable(),
		"Grid":     r.grid(),
		"Hours":    24,
	})
}

// withGaps names days for a plot, and puts in those on which nothing was recorded.
func withGaps(days []row) (all []row) {
	const layout = "2 Jan"
	const longestFilled = 31 * 24 * time.Hour // a computer that has lost its clock may have recorded decades ago
	next := dateOf(days[0].name)
	for _, day := range days {
		date := dateOf(day.name)
		for ; next.Before(date) && date.Sub(next) <= longestFilled; next = next.AddDate(0, 0, 1) {
			all = append(all, row{name: next.Format(layout)})
		}
		all = append(all, row{date.Format(layout), day.tally})
		next = date.AddDate(0, 0, 1)
	}
	return all
}

func (r *Report) everyHourOfDay() []row {
	rows := make([]row, 24)
	for ofDay := range rows {
		rows[ofDay].name = clockTime(ofDay)
	}
	for h, t := range r.hours {
		rows[h.ofDay].add(t)
	}
	return rows
}

func charts(rows []row) []template.HTML {
	var names []string
	var visits, medians, shares []float64
	for _, r := range rows {
		names = append(names, r.name)
		visits = append(visits, float64(r.visits()))
		medians = append(medians, math.Round(r.median().Seconds()))
		shares = append(shares, math.Round(100*r.smiledShare()))
	}
	return []template.HTML{ // which escapes its texts
		template.HTML(plot.Columns("Visits", names, visits, plot.Colours[emotion.Sad])),
		template.HTML(plot.Columns("Median visit, in seconds", names, medians, plot.Colours[emotion.Surprised])),
		template.HTML(plot.Columns("Smiled, in percent", names, shares, plot.Colours[emotion.Happy])),
	}
}

func (r *Report) grid() (days []gridDay) {
	most := 1
	for _, t := range r.hours {
		most = max(most, t.visits())
	}
	for _, day := range r.byDay() {
		d := gridDay{Name: dateOf(day.name).Format("Mon 2 Jan")}
		for ofDay := range d.Hours {
			if t := r.hours[hour{day.name, ofDay}]; t != nil {
				d.Hours[ofDay] = gridHour{Recorded: true, Visits: t.visits(), Shade: float64(t.visits()) / float64(most)}
			}
		}
		days = append(days, d)
	}
	return days
}
