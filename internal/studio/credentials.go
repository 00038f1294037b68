package studio

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"facebridge/internal/files/userfile"
)

const (
	certificateLife = 800 * 24 * time.Hour // Apple's devices refuse more than 825 days
	renewBefore     = 90 * 24 * time.Hour
)

// keptSecret returns a secret from the state folder. It makes one if there is none, or if that is stale.
func keptSecret(folder, name string, stale func([]byte) bool, create func() ([]byte, error)) (path string, secret []byte, err error) {
	if folder == "" {
		return "", nil, errors.New("there is no home folder to keep the studio's token in: give one with --state")
	}
	path = filepath.Join(folder, name)
	secret, err = os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && stale(secret) {
		secret, err = create()
		if err == nil {
			err = errors.Join(os.MkdirAll(folder, 0o700), userfile.WriteSecret(path, secret))
		}
	}
	if err != nil {
		return path, nil, fmt.Errorf("cannot keep %s: give a writable folder with --state (%w)", path, err)
	}
	return path, secret, nil
}

var validToken = regexp.MustCompile(`^[\w-]{16,200}$`)

func keptToken(folder, name string) (path, token string, err error) {
	path, text, err := keptSecret(folder, name, func([]byte) bool { return false }, func() ([]byte, error) { return []byte(rand.Text() + "\n"), nil })
	token = strings.TrimSpace(string(text))
	if err == nil && !validToken.MatchString(token) {
		err = fmt.Errorf("%s must hold 16 to 200 letters and digits: delete it to get a new token", path)
	}
	return path, token, err
}

func keptCertificate(folder string) (*tls.Certificate, error) {
	_, text, err := keptSecret(folder, "certificate.pem", func(text []byte) bool {
		old, err := tls.X509KeyPair(text, text)
		return err != nil || time.Until(old.Leaf.NotAfter) < renewBefore
	}, newCertificate)
	if err != nil {
		return nil, err
	}
	certificate, err := tls.X509KeyPair(text, text)
	return &certificate, err
}

// newCertificate returns a self-signed certificate for this machine, followed by its key.
func newCertificate() ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "facebridge studio"},
		NotBefore: time.Now().Add(-24 * time.Hour), NotAfter: time.Now().Add(certificateLife),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		DNSNames: []string{"localhost"},
	}
	if name, err := os.Hostname(); err == nil {
		template.DNSNames = append(template.DNSNames, name, name+".local")
	}
	for _, ip := range ownAddresses() {
		template.IPAddresses = append(template.IPAddresses, ip.AsSlice())
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...), err
}
