package visits

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Report holds the visits of each hour in which anything was recorded. A visit belongs to the hour in which it began.
type Report struct {
	Warnings []string // about what could not be read

	period Period
	hours  map[hour]*tally
	nodes  []*nodeTally
	// countedUntil is the end of the last visit that was kept of a deleted recording. The next one may hold the rest of that visit.
	countedUntil time.Duration
}

// hour is an hour of one day, by the clock on the wall. When clocks go back, the two hours of one name are one.
type hour struct {
	date  string // such as 2030-01-02
	ofDay int
}

// tally sums up a span of time.
type tally struct {
	recorded time.Duration   // in which the source delivered, so that an empty room can be told from a dead camera
	lengths  []time.Duration // of each visit
	smiled   int
}

func (t *tally) add(other *tally) {
	if other != nil {
		t.recorded += other.recorded
		t.lengths = append(t.lengths, other.lengths...)
		t.smiled += other.smiled
	}
}

func (t *tally) visits() int { return len(t.lengths) }

func (t *tally) spent() (sum time.Duration) {
	for _, length := range t.lengths {
		sum += length
	}
	return sum
}

// median returns the length of the typical visit, which one guard who stands there all day does not move. It is 0 without visits.
func (t *tally) median() time.Duration {
	n := t.visits()
	if n == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(t.lengths))
	return (sorted[(n-1)/2] + sorted[n/2]) / 2
}

// smiledShare is 0 without visits.
func (t *tally) smiledShare() float64 { return float64(t.smiled) / float64(max(t.visits(), 1)) }

// tallyAt returns the tally of the hour that holds a Unix time, or nil outside the period.
func (r *Report) tallyAt(unix time.Duration) *tally {
	at := time.Unix(0, int64(unix)).In(r.period.Zone)
	if !r.period.contains(at) {
		return nil
	}
	h := hour{at.Format(time.DateOnly), at.Hour()}
	if r.hours[h] == nil {
		r.hours[h] = &tally{}
	}
	return r.hours[h]
}

// addRecorded notes that the source delivered between two Unix times.
func (r *Report) addRecorded(from, to time.Duration) {
	for {
		next := min(from.Truncate(time.Minute)+time.Minute, to) // An hour begins on a whole minute, in every zone.
		if t := r.tallyAt(from); t != nil {
			t.recorded += next - from
		}
		if next == to {
			return
		}
		from = next
	}
}

func (r *Report) addVisit(v Visit) {
	t := r.tallyAt(v.Start)
	if t == nil || v.Start < r.countedUntil {
		return
	}
	t.lengths = append(t.lengths, v.Length())
	if v.Smiled {
		t.smiled++
	}
}

// row is a tally under the name of its day, or of its hour of the day.
type row struct {
	name string
	tally
}

// recordedHours returns the hours in the order of time.
func (r *Report) recordedHours() []hour {
	return slices.SortedFunc(maps.Keys(r.hours), func(a, b hour) int {
		return cmp.Or(cmp.Compare(a.date, b.date), cmp.Compare(a.ofDay, b.ofDay))
	})
}

// groupedBy sums up the hours that get the same name, in the order of the names.
func (r *Report) groupedBy(name func(hour) string) (rows []row) {
	groups := map[string]*tally{}
	for h, t := range r.hours {
		if groups[name(h)] == nil {
			groups[name(h)] = &tally{}
		}
		groups[name(h)].add(t)
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		rows = append(rows, row{name, *groups[name]})
	}
	return rows
}

func (r *Report) byDay() []row { return r.groupedBy(func(h hour) string { return h.date }) }
func (r *Report) byHour() []row {
	return r.groupedBy(func(h hour) string { return clockTime(h.ofDay) })
}
func (r *Report) total() row { return r.groupedBy(func(hour) string { return "all" })[0] }
