package paging

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"strings"
	"time"

	"gskim/search/internal/store"
	"gskim/search/mail"
)

const (
	tokenVersion  = 1
	maxTokenBytes = 64 << 10
)

// Token is a place in a search. The zero value is the start.
type Token struct {
	Version      int    `json:"v"`
	Query        string `json:"q,omitempty"`
	IncludeTrash bool   `json:"t,omitempty"`
	// Account is a checksum of the address.
	Account uint32 `json:"a"`

	// Listing and Index name a thread in a stored listing.
	Listing string `json:"l,omitempty"`
	Index   int    `json:"i,omitempty"`
	// First and Last are the newest matches of the first and of the latest
	// thread given. They find the place again when the listing is gone.
	First Anchor `json:"f,omitzero"`
	Last  Anchor `json:"e,omitzero"`

	// Cached is set in place of those in a search of the cache.
	Cached store.Position `json:"c,omitempty"`
}

// Anchor is a message and its time in Unix milliseconds.
type Anchor struct {
	Message mail.MessageID `json:"m"`
	Milli   int64          `json:"t"`
}

// Continues reports whether the token leads past the first page.
func (t Token) Continues() bool { return t.Version != 0 }

// Encode gives the text of the token for this search of this account.
func (t Token) Encode(s Search, account string) string {
	t.Version, t.Query, t.IncludeTrash, t.Account = tokenVersion, s.Text, s.IncludeTrash, accountSum(account)
	data, _ := json.Marshal(t) // only strings and numbers
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

// CheckAccount refuses a token that another account's search gave.
func (t Token) CheckAccount(account string) error {
	if t.Continues() && t.Account != accountSum(account) {
		return mail.ErrInvalid.Errorf("the page token belongs to another account than %s", account)
	}
	return nil
}

func accountSum(address string) uint32 { return crc32.ChecksumIEEE([]byte(strings.ToLower(address))) }

// Resolve works out which search a request means, and where in it to start.
func Resolve(r mail.Request, now time.Time) (Search, Token, error) {
	asked, err := Parse(r.Query, r.IncludeTrash, now)
	text := strings.TrimSpace(r.PageToken)
	if err != nil || text == "" {
		return asked, Token{}, err
	}
	token, ok := decode(text)
	if !ok {
		return asked, token, mail.ErrInvalid.Errorf("the page token is damaged; pass nextPageToken exactly as it was given, or search again without it")
	}
	own, err := Parse(token.Query, token.IncludeTrash, now)
	if err != nil {
		return asked, token, err
	}
	if asked.Text != "" && asked.Query.Gmail() != own.Query.Gmail() || asked.IncludeTrash && !own.IncludeTrash {
		return asked, token, mail.ErrInvalid.Errorf("the page token belongs to another search (%q); pass the token alone, or search again without it", own.Text)
	}
	return own, token, nil
}

func decode(text string) (token Token, ok bool) {
	if len(text) > maxTokenBytes {
		return token, false
	}
	raw, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil || len(raw) <= crc32.Size {
		return token, false
	}
	data, sum := raw[:len(raw)-crc32.Size], raw[len(raw)-crc32.Size:]
	ok = binary.BigEndian.Uint32(sum) == crc32.ChecksumIEEE(data) && json.Unmarshal(data, &token) == nil
	return token, ok && token.Version == tokenVersion && token.Index >= 0
}
