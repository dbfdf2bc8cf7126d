package auth

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"gskim/search/mail"
)

// answer is what the consent page sent back.
type answer struct {
	code    string
	refusal error
}

// Paste takes the address that the browser was sent to, for when the browser
// runs on another machine. After an error the login is still waiting.
func (l *Login) Paste(address string) error {
	address, _, _ = strings.Cut(strings.Trim(address, " \t\r\n\"'<>"), "#")
	_, query, _ := strings.Cut(address, "?")
	params, _ := url.ParseQuery(query)
	a, err := l.parse(params)
	if err == nil {
		l.accept(a)
	}
	return err
}

func (l *Login) parse(params url.Values) (answer, error) {
	code, refusal := params.Get("code"), params.Get("error")
	switch {
	case params.Has("code_challenge"):
		return answer{}, mail.ErrInvalid.Errorf("that is the address to open. Paste the one that the browser ends up at, which starts with %s", l.config.RedirectURL)
	case code == "" && refusal == "":
		return answer{}, mail.ErrInvalid.Errorf("that holds no answer from Google. Paste the whole address, which starts with %s", l.config.RedirectURL)
	case params.Get("state") != l.state:
		return answer{}, mail.ErrInvalid.Errorf("that address is cut short or belongs to an earlier attempt. Use the newest sign-in link")
	case refusal != "":
		return answer{refusal: explainCode(refusal, params.Get("error_description"))}, nil
	}
	return answer{code: code}, nil
}

// accept keeps the first answer and drops any other.
func (l *Login) accept(a answer) {
	select {
	case l.answers <- a:
	default:
	}
}

func (l *Login) serveRedirect(w http.ResponseWriter, r *http.Request) {
	a, err := l.parse(r.URL.Query())
	switch {
	case err != nil:
		writePage(w, http.StatusBadRequest, "This is not the answer that gskim waits for", "Use the newest link in your terminal.")
		return
	case a.refusal != nil:
		writePage(w, http.StatusOK, "Not signed in", "Your terminal says why, and what to do.")
	default:
		writePage(w, http.StatusOK, "gskim has Google's answer", "You can close this tab and go back to your terminal.")
	}
	l.accept(a)
}

// writePage sends the whole page at once, because the answer closes the server.
func writePage(w http.ResponseWriter, status int, title, text string) {
	page := fmt.Sprintf(`<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>gskim</title>`+
		`<body style="font:1.1rem system-ui;text-align:center;margin-top:30vh"><h2>%s</h2><p>%s</p>`,
		html.EscapeString(title), html.EscapeString(text))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(page)))
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	fmt.Fprint(w, page)
	_ = http.NewResponseController(w).Flush()
}
