package visits

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// figures is a table, a part of the report as people read it, in a terminal or on the page.
type figures struct {
	Title string
	Head  []string
	Rows  [][]string
}

func (r *Report) tables() []figures {
	columns := []string{"visits", "time spent", "median visit", "smiled", "recorded"}
	days := figures{Title: "By day", Head: append([]string{"day"}, columns...)}
	for _, day := range r.byDay() {
		days.Rows = append(days.Rows, day.cells(day.name+dateOf(day.name).Format(" Mon")))
	}
	total := r.total()
	days.Rows = append(days.Rows, total.cells(total.name))
	hours := figures{Title: "By hour of the day", Head: append([]string{"hour"}, columns...)}
	for _, h := range r.byHour() {
		hours.Rows = append(hours.Rows, h.cells(h.name))
	}
	return []figures{days, hours}
}

func (t *tally) cells(name string) []string {
	recorded := spell(t.recorded)
	if t.visits() == 0 {
		return []string{name, "0", "-", "-", "-", recorded}
	}
	return []string{name, strconv.Itoa(t.visits()), spell(t.spent()), spell(t.median()), percent(t.smiledShare()), recorded}
}

// subject says which days the report covers, and by which clock.
func (r *Report) subject() string {
	days := r.byDay()
	first, last := days[0].name, days[len(days)-1].name
	zone := r.period.Zone.String()
	if r.period.Zone == time.Local {
		noon, _ := time.ParseInLocation(time.DateTime, last+" 12:00:00", time.Local) // a name of ours always parses
		zone = noon.Format("this computer's time (MST)")
	}
	if first == last {
		return fmt.Sprintf("Visits on %s, in %s", first, zone)
	}
	return fmt.Sprintf("Visits from %s to %s, in %s", first, last, zone)
}

// WriteText writes a table by day, one by hour of the day, and one by node if a scene was performed.
func (r *Report) WriteText(w io.Writer) error {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(columns, r.subject())
	for _, t := range r.tables() {
		fmt.Fprintf(columns, "\n%s\n", t.Title)
		for _, cells := range append([][]string{t.Head}, t.Rows...) {
			fmt.Fprintln(columns, strings.Join(cells, "\t")+"\t")
		}
	}
	if err := columns.Flush(); err != nil || r.nodes == nil {
		return err
	}
	nodes := r.nodeTable()
	columns = tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(columns, "\n%s\n", nodes.Title)
	for _, cells := range append([][]string{nodes.Head}, nodes.Rows...) {
		fmt.Fprintln(columns, "  "+strings.Join(cells, "\t"))
	}
	return columns.Flush()
}

// WriteCSV writes a row for each recorded hour of each day.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{{"day", "hour", "visits", "seconds", "median_seconds", "smiled", "smiled_share", "recorded_seconds"}}
	seconds := func(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', 1, 64) }
	for _, h := range r.recordedHours() {
		t := r.hours[h]
		var median, share string
		if t.visits() > 0 {
			median, share = seconds(t.median()), strconv.FormatFloat(t.smiledShare(), 'f', 2, 64)
		}
		rows = append(rows, []string{
			h.date, strconv.Itoa(h.ofDay), strconv.Itoa(t.visits()), seconds(t.spent()), median, strconv.Itoa(t.smiled), share, seconds(t.recorded),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func clockTime(hourOfDay int) string { return fmt.Sprintf("%02d:00", hourOfDay) }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// dateOf reads an hour's date.
func dateOf(name string) time.Time {
	date, _ := time.Parse(time.DateOnly, name) // a name of ours always parses
	return date
}

// spell writes a length of time in its two largest units.
func spell(d time.Duration) string {
	seconds, minutes := int(d.Round(time.Second).Seconds()), int(d.Round(time.Minute).Minutes())
	switch {
	case seconds < 60:
		return fmt.Sprintf("%d s", seconds)
	case seconds >= 3600:
		return fmt.Sprintf("%d h %02d min", minutes/60, minutes%60)
	case seconds%60 == 0:
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d min %02d s", seconds/60, seconds%60)
}
