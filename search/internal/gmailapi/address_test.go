package gmailapi

import (
	"strings"
	"testing"
)

func TestAddressLists(t *testing.T) {
	for header, want := range map[string]string{
		`Doe, Jan <jan@example.com>, kim@example.com`:         "Doe, Jan <jan@example.com>|kim@example.com",
		`"Doe, Jan" <jan@example.com>; 'Kim' <k@example.com>`: "Doe, Jan <jan@example.com>|Kim <k@example.com>",
		`Team: a@example.com, b@example.com;, c@example.com`:  "a@example.com|b@example.com|c@example.com",
		`undisclosed-recipients:;`:                            "",
		`a@example.com b@example.com`:                         "a@example.com|b@example.com",
		`jan@example.com (Jan Doe)`:                           "Jan Doe <jan@example.com>",
		`"Jan <jan@example.com>, kim@example.com`:             "Jan <jan@example.com>|kim@example.com",
		`Jan <jan@example.com, kim@example.com`:               "Jan <jan@example.com>|kim@example.com",
		`"jan doe"@example.com`:                               `"jan doe"@example.com`,
		`Re: Team <team@example.com>`:                         "Re: Team <team@example.com>",
		`=?koi8-r?b?8MXU0Q==?= <p@example.com>`:               "Петя <p@example.com>",
		"\"J\x1b[2Jan\u202e\" <jan@example.com>":              "Jan <jan@example.com>",
	} {
		var got []string
		for _, address := range parseAddresses(header) {
			got = append(got, address.String())
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %q", header, got, want)
		}
	}
}

func TestANameCannotPoseAsTheAddress(t *testing.T) {
	for _, header := range []string{
		`"boss@example.com" <x@example.org>`,
		`boss@example.com <x@example.org>`,
		`=?utf-8?q?=3Cboss=40example.com=3E=2C?= <x@example.org>`,
	} {
		if list := parseAddresses(header); len(list) != 1 || list[0].Email != "x@example.org" {
			t.Errorf("%q gives %q", header, list)
		}
	}
}
