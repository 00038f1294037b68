package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no list of zones for --zone

	"github.com/spf13/cobra"

	"facebridge/internal/station/visits"
)

var visitFormats = map[string]func(*visits.Report, io.Writer) error{
	"table": (*visits.Report).WriteText,
	"csv":   (*visits.Report).WriteCSV,
	"nodes": (*visits.Report).WriteNodes,
	"html":  (*visits.Report).WriteHTML,
}

type visitsSettings struct {
	*invocation
	out                    output
	format, zone, from, to string
}

func visitsCommand(call *invocation) *cobra.Command {
	s := visitsSettings{invocation: call}
	cmd := &cobra.Command{
		Use:     "visits DIR",
		Short:   "Count the visitors in a folder of recordings, by day and hour",
		Example: "  sudo facebridge visits /var/lib/facebridge/recordings --from 2030-01-01 -o visits.html",
		Args:    arguments(1),
		RunE:    func(_ *cobra.Command, args []string) error { return s.report(args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	s.out.flag(flags)
	flags.StringVar(&s.format, "format", "", "write this `FORMAT`: table, csv, html, or nodes for a scene's CSV (default: by the ending of -o, or else table)")
	flags.StringVar(&s.zone, "zone", "", "go by the days and hours of this time `ZONE`, such as Europe/Berlin (default: this computer's)")
	flags.StringVar(&s.from, "from", "", "the first `DAY`, such as 2030-01-31")
	flags.StringVar(&s.to, "to", "", "the last `DAY`")
	return cmd
}

func (s *visitsSettings) report(folder string) error {
	byEnding := map[string]string{".csv": "csv", ".html": "html", ".htm": "html"}[strings.ToLower(filepath.Ext(string(s.out)))]
	write := visitFormats[cmp.Or(strings.ToLower(s.format), byEnding, "table")]
	if write == nil {
		return fmt.Errorf("the format %q is unknown: use table, csv, html or nodes", s.format)
	}
	period, err := s.period()
	if err != nil {
		return err
	}
	ctx := s.interruptible()
	return s.writeTo(s.out, func(w io.Writer) error {
		report, err := visits.ReadFolder(ctx, folder, period)
		if err != nil {
			return err
		}
		for _, warning := range report.Warnings {
			s.warn(warning)
		}
		return write(report, w)
	})
}

func (s *visitsSettings) period() (p visits.Period, err error) {
	p.Zone, err = time.LoadLocation(cmp.Or(s.zone, "Local"))
	if err != nil {
		return p, fmt.Errorf("the time zone %q is unknown: write it like Europe/Berlin, America/New_York or UTC", s.zone)
	}
	p.From, err = startOfDay("--from", s.from, 0, p.Zone)
	if err != nil {
		return p, err
	}
	p.Until, err = startOfDay("--to", s.to, 1, p.Zone)
	if err == nil && s.to != "" && !p.From.Before(p.Until) {
		err = errors.New("--from is later than --to: swap them")
	}
	return p, err
}

// startOfDay returns the midnight that begins a flag's day, or a day so much later. It is zero without the flag.
func startOfDay(flag, text string, daysLater int, zone *time.Location) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	day, err := time.Parse("2006-1-2", strings.TrimSpace(text))
	if err != nil {
		return day, fmt.Errorf("%s is %q: write the year, month and day, such as 2030-01-31", flag, text)
	}
	return time.Date(day.Year(), day.Month(), day.Day()+daysLater, 0, 0, 0, 0, zone), nil
}
