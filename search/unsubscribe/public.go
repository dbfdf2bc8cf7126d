package unsubscribe

import (
	"net/netip"
	"net/url"

	"gskim/search/mail"
)

// checkURL refuses what can be told without asking DNS.
func checkURL(u *url.URL) error {
	if u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		return mail.ErrInvalid.Errorf("the unsubscribe address is not plain https, so nothing was sent to it")
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil && !isPublic(ip) {
		return notPublic(u.Hostname())
	}
	return nil
}

func notPublic(host string) error {
	return mail.ErrInvalid.Errorf("%q is not on the public internet, so nothing was sent to it", host)
}

// isPublic reports whether the address is one that the internet routes, so that
// a mail cannot aim a request at this machine or its network. The ranges are
// those of IANA's special-purpose registries.
func isPublic(ip netip.Addr) bool {
	if ip.Zone() != "" {
		return false
	}
	ip = ip.Unmap()
	if within(ip, "64:ff9b::/96") {
		// An IPv6-only network reaches IPv4 hosts through this prefix.
		bytes := ip.As16()
		ip = netip.AddrFrom4([4]byte(bytes[12:]))
	}
	if ip.Is6() {
		return within(ip, "2000::/3") && !within(ip, "2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20")
	}
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && !within(ip,
		"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24",
		"198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4")
}

func within(ip netip.Addr, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if netip.MustParsePrefix(prefix).Contains(ip) {
			return true
		}
	}
	return false
}
