package web

import (
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Nothing may load but the page's own files.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func protect(header http.Header) {
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-cache")
}

// checkCaller refuses other sites' pages, also those that have pointed their own name at this machine.
// Any port will do, so that the page works through a tunnel.
func checkCaller(r *http.Request, isAPI bool) error {
	host := (&url.URL{Host: r.Host}).Hostname()
	if address, err := netip.ParseAddr(host); !strings.EqualFold(host, "localhost") && (err != nil || !address.IsLoopback()) {
		return errors.New("the Host must be localhost or a loopback address")
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	if origin != "" && !strings.EqualFold(origin, "http://"+r.Host) || isAPI && (site == "cross-site" || site == "same-site") {
		return errors.New("the Origin must be this server's own page")
	}
	return nil
}
