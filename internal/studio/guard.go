package studio

import (
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"

	"github.com/jackpal/gateway"
)

const (
	// The page may load nothing from elsewhere. An avatar's textures are blobs, and its decoders are WebAssembly, in workers.
	contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self' blob: data:; img-src 'self' blob: data:; media-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'"
	// The worker that transcodes KTX2 textures must evaluate text. In return it may reach nothing.
	transcoderPath, transcoderPolicy = "/stage/ktx2-worker.js", "default-src 'none'; script-src blob: 'unsafe-eval'"
)

// guard keeps other sites, and on a network other people, from watching or steering.
type guard struct {
	studio, stage access
	certificate   *tls.Certificate
}

// access is a token that opens one path, and all below it.
type access struct {
	path, cookie string
	token, file  string // empty on loopback
}

// link returns the path to give to a person.
func (a access) link() string {
	if a.token == "" {
		return a.path
	}
	return a.path + "?token=" + a.token
}

func (a access) matches(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(a.token)) == 1
}

// isLinked reports whether a request is for the link.
func (a access) isLinked(r *http.Request) bool {
	return a.token != "" && r.URL.Path == a.path && a.matches(r.URL.Query().Get("token"))
}

// remember lets a cookie carry the token from here on.
func (a access) remember(w http.ResponseWriter) {
	http.SetCookie(w, &http.Cookie{Name: a.cookie, Value: a.token, Path: a.path, MaxAge: 400 * 24 * 3600, Secure: true, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}

func (a access) opens(r *http.Request) bool {
	if !strings.HasPrefix(path.Clean(r.URL.Path)+"/", strings.TrimSuffix(a.path, "/")+"/") {
		return false
	}
	cookie, err := r.Cookie(a.cookie)
	return a.token == "" || err == nil && a.matches(cookie.Value) || a.matches(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
}

// newGuard also returns the settings for HTTPS, or nil for plain HTTP.
func newGuard(options Options, shared bool) (g guard, secure *tls.Config, err error) {
	g.studio, g.stage = access{path: "/", cookie: "facebridge-token"}, access{path: stagePath, cookie: "facebridge-stage-token"}
	if (options.Certificate == "") != (options.Key == "") {
		return g, nil, errors.New("--tls-cert and --tls-key go together: give both")
	}
	if options.Certificate != "" {
		own, err := tls.LoadX509KeyPair(options.Certificate, options.Key)
		if err != nil {
			return g, nil, fmt.Errorf("cannot use the certificate %s: give it and its key as PEM files (%w)", options.Certificate, err)
		}
		g.certificate = &own
	}
	if shared {
		g.studio.file, g.studio.token, err = keptToken(options.State, "token")
		if err != nil {
			return g, nil, err
		}
		g.stage.file, g.stage.token, err = keptToken(options.State, "stage-token")
		if err != nil {
			return g, nil, err
		}
		if g.certificate == nil {
			g.certificate, err = keptCertificate(options.State)
			if err != nil {
				return g, nil, err
			}
		}
	}
	if g.certificate != nil {
		secure = &tls.Config{Certificates: []tls.Certificate{*g.certificate}}
	}
	return g, secure, nil
}

// originOf returns the address to give to a person, without a path.
func originOf(at netip.AddrPort, advertised []netip.AddrPort, secure bool) string {
	if ip := at.Addr(); ip.IsUnspecified() {
		ip = likeliestAddress()
		if len(advertised) > 0 {
			ip = advertised[0].Addr()
		}
		at = netip.AddrPortFrom(ip, at.Port())
	}
	u := url.URL{Scheme: "http", Host: at.String()}
	if secure {
		u.Scheme = "https"
	}
	return u.String()
}

// likeliestAddress returns the address at which a phone most likely reaches this machine: that of the default route.
// The first adapter is often a virtual one, as of Docker, Hyper-V or WSL, and serves only where there is no such route.
func likeliestAddress() netip.Addr {
	found, _ := gateway.DiscoverInterface()
	if ip, ok := netip.AddrFromSlice(found); ok {
		return ip.Unmap()
	}
	return ownAddresses()[0]
}

// ownAddresses lists this machine's IPv4 addresses, with loopback last.
func ownAddresses() (all []netip.Addr) {
	networks, _ := net.InterfaceAddrs()
	for _, network := range networks {
		if prefix, err := netip.ParsePrefix(network.String()); err == nil && prefix.Addr().Is4() && !prefix.Addr().IsLoopback() {
			all = append(all, prefix.Addr())
		}
	}
	return append(all, netip.AddrFrom4([4]byte{127, 0, 0, 1}))
}

// isOwnHost reports whether a request's host names this machine. Any other name is refused, because another site
// could point its own name here and so pass for the page.
func (g guard) isOwnHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	return err == nil || strings.EqualFold(name, "localhost") || g.certificate != nil && g.certificate.Leaf.VerifyHostname(name) == nil
}

// isCrossSite reports whether another site made the request. A link to the page itself is harmless.
func isCrossSite(r *http.Request) bool {
	// What the studio serves is private, so reading is checked as strictly as writing.
	checked := *r
	if r.URL.Path != "/" && r.URL.Path != stagePath {
		checked.Method = http.MethodPost
	}
	return new(http.CrossOriginProtection).Check(&checked) != nil
}

func (g guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		if r.URL.Path == transcoderPath {
			w.Header().Set("Content-Security-Policy", transcoderPolicy)
		}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !g.isOwnHost(r.Host):
			http.Error(w, "Open the studio by its IP address, or by a name in its certificate.", http.StatusForbidden)
		case isCrossSite(r):
			http.Error(w, "Other sites may not use the studio.", http.StatusForbidden)
		case g.studio.isLinked(r):
			g.studio.remember(w)
			http.Redirect(w, r, "/", http.StatusSeeOther) // This keeps the token out of the address bar.
		case g.stage.isLinked(r):
			g.stage.remember(w)
			next.ServeHTTP(w, r)
		case !g.studio.opens(r) && !g.stage.opens(r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "Open the address with its token: facebridge shows it in a terminal, with a QR code. Otherwise add ?token= and the contents of the token_file that its log names.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
