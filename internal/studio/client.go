package studio

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"facebridge/internal/character/playback"
	"facebridge/internal/files/userfile"
)

// Client talks to the studio of a running daemon.
type Client struct {
	Address     string // HOST:PORT, or a whole address, which may have the token
	Certificate string // a file to trust in place of the system's; may be empty
}

// Line says how a text is to be spoken.
type Line struct {
	Emotion    string
	Interrupts bool
}

// Speak sends a text as it can be read, and returns when that has been spoken.
func (c Client) Speak(ctx context.Context, line Line, text io.Reader) (warning string, err error) {
	if !strings.Contains(c.Address, "://") {
		c.Address = "http://" + c.Address
	}
	at, err := url.Parse(c.Address)
	if err != nil || at.Host == "" {
		return "", errors.New("the daemon's address is malformed: write HOST:PORT, such as 127.0.0.1:8420")
	}
	query := url.Values{"emotion": {line.Emotion}, "interrupt": {strconv.FormatBool(line.Interrupts)}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, at.Scheme+"://"+at.Host+"/speak?"+query.Encode(), text)
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "text/plain; charset=utf-8")
	request.Header.Set("Authorization", "Bearer "+at.Query().Get("token"))
	response, err := c.send(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()

	const maxReplyBytes = 4096
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes)) // A reply that is cut off is no JSON.
	var reply SpeakReply
	switch {
	case json.Unmarshal(body, &reply) != nil:
		return "", fmt.Errorf("%s answers %s: %.200s", at.Host, response.Status, body)
	case reply.Error != "":
		return "", errors.New(reply.Error)
	case reply.Outcome != playback.Spoken:
		return reply.Warning, fmt.Errorf("the line was not spoken to its end: %s", strings.ReplaceAll(string(reply.Outcome), "_", " "))
	}
	return reply.Warning, nil
}

func (c Client) send(request *http.Request) (*http.Response, error) {
	var trusted tls.Config
	if c.Certificate != "" {
		certificate, err := userfile.Read(userfile.Disk, c.Certificate, 1<<20)
		if err != nil {
			return nil, err
		}
		trusted.RootCAs = x509.NewCertPool()
		trusted.RootCAs.AppendCertsFromPEM(certificate)
	}
	response, err := (&http.Transport{TLSClientConfig: &trusted}).RoundTrip(request)
	var doubted *tls.CertificateVerificationError
	switch {
	case request.Context().Err() != nil:
		return nil, errors.New("interrupted")
	case errors.As(err, &doubted):
		return nil, fmt.Errorf("the certificate of %s is not trusted: give --tls-cert the certificate.pem from its state folder", request.URL.Host)
	case err != nil:
		return nil, fmt.Errorf("no facebridge answers at %s: start facebridge run, or give its address with --to (%w)", request.URL.Host, err)
	}
	return response, nil
}
