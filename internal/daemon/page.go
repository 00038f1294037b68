package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/pkg/browser"
	"github.com/skip2/go-qrcode"

	"facebridge/ferclient"
	"facebridge/internal/acting/session"
	"facebridge/internal/input"
	"facebridge/internal/studio"
)

// DefaultPageAddress is where the studio page is served unless the user names another address.
const DefaultPageAddress = "127.0.0.1:8420"

// PageOptions are the settings of the studio page. Its address may also be off, or empty for the default.
type PageOptions struct {
	studio.Options
	Corpora    string // the folder for an actor's sessions; by default in the user's home
	Characters string // the folder for the user's own characters; likewise
	Browse     bool   // open the page in the user's browser
}

// fillInFolders leaves one empty if it has no default, as without a home.
func (o *PageOptions) fillInFolders() {
	if home, err := os.UserHomeDir(); err == nil {
		o.Characters = cmp.Or(o.Characters, filepath.Join(home, "facebridge-characters"))
	}
	if o.Characters != "" {
		o.Characters, _ = filepath.Abs(o.Characters) // This fails only without a working folder.
	}
	if config, err := os.UserConfigDir(); err == nil {
		o.State = cmp.Or(o.State, filepath.Join(config, "facebridge"))
	}
}

// openPage only warns if the default port is taken, unless the page is the source.
func (d *daemon) openPage() error {
	isSource := input.KindOf(d.Source) == input.KindBrowser
	if strings.EqualFold(d.Page.Address, "off") {
		if isSource {
			return errors.New("a browser sends its video through the studio page: leave out --http off")
		}
		return nil
	}
	home, _ := os.UserHomeDir()
	corpora, err := filepath.Abs(cmp.Or(d.Page.Corpora, filepath.Join(home, "facebridge-takes")))
	if err != nil {
		return err
	}
	about := studio.About{
		Source: input.Describe(d.Source), Targets: d.sender.Targets(), Net: d.net, Parts: d.keeper.Parts, Notes: d.keeper.Notes(),
		Browser: d.input.Browser, Corpora: corpora, Reader: d.corpusReader,
		PlaysSound: d.playsSound, NoLandmarks: d.noLandmarks,
		Routes: map[string]http.Handler{"GET /healthz": Health(d.station.Status, d.setup), "GET /metrics": Metrics(d.station.Status)},
	}
	options := d.Page.Options
	options.Address = cmp.Or(options.Address, DefaultPageAddress)
	page, err := studio.Open(d.station, about, options)
	if portInUse(err) && d.Page.Address == "" && !isSource {
		d.warnings = append(d.warnings, err)
		return nil
	}
	if err != nil {
		return err
	}
	d.page, d.sender.SoundsAt = page, page.SoundsURL
	d.closers = append(d.closers, page.Close)
	return nil
}

// corpusReader reads clips with this run's net. They are not from its camera, so its region and rotation do not apply.
// A damaged video is refused, because a warning in the log would not reach the page.
func (d *daemon) corpusReader(ctx context.Context, corpus string) session.Reader {
	options := input.ReadOptions{Faces: ferclient.Options{Classifier: d.Input.Faces.Classifier, NoLandmarks: d.Input.Faces.NoLandmarks}}
	return input.CorpusReader(ctx, corpus, options, d.console.Log)
}

func (d *daemon) announcePage() {
	// A log is kept and passed around, so it must not hold the token.
	address, _, _ := strings.Cut(d.page.URL, "?")
	stage, _, _ := strings.Cut(d.page.StageURL, "?")
	opened := d.console.Log.Info().Str("url", address).Str("stage", stage)
	if d.page.Shared {
		opened = opened.Str("token_file", d.page.TokenFile).Str("stage_token_file", d.page.StageTokenFile)
	}
	opened.Msg("the studio page is open")
	if d.Page.Browse {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { _ = browser.OpenURL(d.page.URL) }() // if this fails, the log has the address
	}
	if !d.page.Shared || !d.console.Terminal {
		return
	}
	if code, err := qrcode.New(d.page.URL, qrcode.Low); err == nil {
		fmt.Fprint(d.console, code.ToSmallString(false), d.page.URL, "\nThe stage: ", d.page.StageURL, "\n")
	}
}
