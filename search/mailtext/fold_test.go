package mailtext_test

import (
	"strings"
	"testing"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

const (
	wrote   = "On Mon, Jan 4, 2027 at 9:12 AM Kim <kim@example.com> wrote:"
	headers = "From: Kim <kim@example.com>\nSent: Monday, 4 January 2027 09:12\nTo: Ole\nSubject: Lunch\n\n"
)

func TestHistoryFolds(t *testing.T) {
	var examples []example
	for name, attribution := range map[string]string{
		"English":  wrote,
		"terse":    "Kim Lee wrote:",
		"German":   "Am 04.01.27 um 09:12 schrieb Kim:",
		"French":   "Le lun. 4 janv. 2027 à 09:12, Kim <kim@example.com> a écrit :",
		"Spanish":  "El lun, 4 ene 2027 a las 9:12, Kim (<kim@example.com>) escribió:",
		"Russian":  "пн, 4 янв. 2027 г. в 09:12, Kim <kim@example.com>:",
		"Japanese": "2027年1月4日(月) 9:12 Kim <kim@example.com>:",
		"Chinese":  "Kim <kim@example.com> 于2027年1月4日周一 09:12写道：",
	} {
		examples = append(examples, example{name, plain("Yes.\n\n" + attribution + "\n> Lunch?"), "Yes.\n\n[2 quoted lines hidden]"})
	}
	check(t, folded, append(examples, []example{
		{"wrapped attribution", plain("Yes.\n\nOn Mon, Jan 4, 2027 at 9:12 AM Kim <\nkim@example.com> wrote:\n\n> Lunch?"), "Yes.\n\n[3 quoted lines hidden]"},
		{"Outlook", plain("Yes.\n\n-----Original Message-----\n" + headers + "Lunch?"), "Yes.\n\n[6 quoted lines hidden]"},
		{"Outlook in French", html("Oui.<hr><b>De :</b> Kim<br><b>Envoyé :</b> lundi<br><b>Objet :</b> Midi<p>On y va ?"), "Oui.\n\n[5 quoted lines hidden]"},
		{"address only in a link", html(`Yes.<p>From: <a href="mailto:kim@example.com">Kim</a><br>Sent: Monday<br>To: Ole<p>Lunch?`), "Yes.\n\n[4 quoted lines hidden]"},
		{"Gmail", html(`Yes.<div class="gmail_quote"><div>Kim wrote:</div><blockquote class="gmail_quote">Lunch?</blockquote></div>`), "Yes.\n\n[2 quoted lines hidden]"},
		{"Apple Mail", html(`Yes.<div>Sent from my iPhone</div><blockquote type="cite">Kim wrote:<br>Lunch?</blockquote>`), "Yes.\n\n[signature and 2 quoted lines hidden]"},
		{"Yahoo", html("Yes.<div>On Monday, January 4, 2027 at 09:12:00 AM PST, Kim &lt;kim@example.com&gt; wrote:</div><p>Lunch?"), "Yes.\n\n[2 quoted lines hidden]"},
		{"an answer after the greeting", plain("Hi Kim, yes.\n\n" + headers + "Lunch?"), "Hi Kim, yes.\n\n[5 quoted lines hidden]"},
		{"history with its own history", plain("Yes.\n\n" + headers + "Lunch?\n" + wrote + "\n> Hungry\nAcme Ltd"), "Yes.\n\n[8 quoted lines hidden]"},
		{"signature", plain("Yes.\n-- \nOle\nAcme"), "Yes.\n\n[3 signature lines hidden]"},
		{"Gmail's signature", html(`Yes.<div class="gmail_signature">Ole<br>Acme</div>`), "Yes.\n\n[2 signature lines hidden]"},
		{"PGP's signature", plain("Yes.\n-----BEGIN PGP SIGNATURE-----\n\niQEz\n-----END PGP SIGNATURE-----"), "Yes.\n\n[3 signature lines hidden]"},
		{"above a list's footer", plain("Yes.\n\n" + wrote + "\n> Lunch?\n________\nThe list"), "Yes.\n\n[2 quoted lines hidden]\n________\nThe list"},
		{"a long quote keeps its end above the answer", plain(wrote + "\n" + strings.Repeat("> old\n", 19) + "> Lunch?\nYes."),
			wrote + "\n> [16 quoted lines hidden]\n> old\n> old\n> old\n> Lunch?\nYes."},
	}...))
}

func TestWhatTheSenderWroteIsNeverFolded(t *testing.T) {
	forward, automated := plain("Look.\n\n"+headers+"Lunch?"), plain("A new comment.\n\n"+wrote+"\n\nLunch?")
	forward.Forward, automated.Automated = true, true
	for name, body := range map[string]mail.Body{
		"bottom posting":           plain(wrote + "\n> Lunch?\n\nYes."),
		"between quotes":           plain("Hi,\n" + wrote + "\n> Lunch?\nYes.\n> When?\nAt one."),
		"between Outlook's quotes": plain("Hi,\n\n-----Original Message-----\n" + headers + "> Lunch?\nYes.\n> When?\nAt one."),
		"announced in history":     plain("My answers are below.\n\n" + headers + "Lunch? Yes."),
		"announced in German":      plain("Antworten in Rot.\n\n" + headers + "Mittag? Ja."),
		"announced in a quote":     html(`See inline.<div>Kim wrote:</div><blockquote type="cite">Lunch? <font color=red>Yes.</font></blockquote>`),
		"initialled in history":    plain("Thanks, Kim.\n\n" + headers + "Lunch?\n[OB] Yes."),
		"only a quote":             plain(wrote + "\n> Lunch?\n> When?"),
		"Gmail's forward":          plain("Look.\n\n---------- Forwarded message ---------\n" + headers + "Lunch?\n-- \nKim\nAcme"),
		"Apple's forward":          html(`Look.<blockquote type="cite">Anfang der weitergeleiteten Nachricht:<br>Von: Kim<p>Mittag?</blockquote>`),
		"Outlook's forward":        forward,
		"notification":             automated,
		"pasted mail":              plain("This came today:\n\n" + headers + "Lunch?"),
		"quoted to be read":        plain("Hello.\nThis is what the lawyer wrote:\n> Do not\n> sign."),
		"pull quote":               html("<p>A thought.<blockquote>Less<br>is more.</blockquote>"),
		"prompt":                   plain("It fails.\n>>> import x\n>>> x.run()"),
		"ticket":                   plain("Your trip.\n\nFrom: Paris\nTo: Lyon\nDate: 4 January\nSeat 12"),
		"postscript":               plain("Yes.\n-- \nOle\n\nPS: bring the keys"),
		"second postscript":        plain("Yes.\n-- \nOle\n\nPPS: bring the keys"),
		"small postscript":         plain("Yes.\n-- \nOle\n\nps bring the keys"),
		"Japanese postscript":      plain("はい。\n-- \nOle\n\n追伸鍵を持ってきて"),
		"below a quote in history": plain("Thanks.\n\n-----Original Message-----\n" + headers + "Dear Ole,\n\n> Lunch?\nYes."),
		"only a greeting above":    plain("Hello Kim\n\n" + headers + "Lunch?\n\nYes."),
		"only a banner above":      plain("[EXTERNAL]\nThis mail originated from outside the company, so think before you\nopen its files.\n\n" + headers + "Lunch?\n\nYes."),
		"greeting and signature":   html(`Good evening!<div id="Signature">Keys in the shed<br>Ole</div>`),
		"sentence in a signature":  html(`Yes.<div class="gmail_signature">The keys are in the shed.<br>Ole</div>`),
		"dashes as a divider":      plain("Notes\n--\nWe agreed to ship on Friday."),
		"typed into a signature":   html(`Hi Kim,<div class="gmail_signature">The keys are in the shed.<br>Ole</div>`),
		"typed below a signature":  html(`Yes.<div class="gmail_signature">Ole<br>Acme</div>Bring the keys`),
		"between PGP and the end":  plain("Yes.\n-----BEGIN PGP SIGNATURE-----\niQEz\n-----END PGP SIGNATURE-----\nBring the keys"),
	} {
		if got := folded(body); got != mailtext.Text(body) {
			t.Errorf("%s is folded to:\n%s", name, got)
		}
	}
}

func TestStandaloneMailFoldsOnlyWhatAProgramIntroduces(t *testing.T) {
	for name, c := range map[string]struct {
		body  mail.Body
		folds bool
	}{
		"pasted mail":          {plain("Is this real?\n\n" + headers + "Lunch?"), false},
		"form":                 {html("A visitor asks.<hr>From: kim@example.com<br>Date: Monday<br>Subject: Chairs<p>Ten, please."), false},
		"quoted output":        {plain("It fails.\n\n> no such\n> file"), false},
		"Gmail's quote button": {html(`She answered.<blockquote class="gmail_quote">Do not sign.</blockquote>`), false},
		"long quote":           {html(`Read this.<blockquote type="cite">` + strings.Repeat("clause<br>", 20) + "</blockquote>Odd."), false},
		"attribution":          {plain("Yes.\n\n" + wrote + "\n> Lunch?"), true},
		"date and address":     {plain("Yes.\n\n2027/1/4 Kim <kim@example.com>\n> Lunch?\n> When?"), true},
		"Outlook's title":      {plain("Yes.\n\n-----Original Message-----\n" + headers + "Lunch?"), true},
		"Outlook's line":       {plain("Yes.\n________________\n" + headers + "Lunch?"), true},
		"Outlook's bold names": {html("Yes.<p><b>From:</b> Kim<br><b>Sent:</b> Monday<br><b>To:</b> Ole<br><b>Subject:</b> Lunch<p>Lunch?"), true},
		"Outlook's border":     {html(`Yes.<div style="border-top:solid 1pt">From: Kim<br>Sent: Monday<br>To: Ole<br>Subject: Lunch</div>Lunch?`), true},
	} {
		c.body.Standalone = true
		if got := folded(c.body); (got != mailtext.Text(c.body)) != c.folds {
			t.Errorf("%s reads:\n%s", name, got)
		}
	}
}

func TestReplySubjects(t *testing.T) {
	for subject, want := range map[string]bool{
		"Re: Lunch": true, "[team] AW: Mittag": true, "Re[2]: Lunch": true, "**SPAM** RE: Lunch": true, "回复：午饭": true,
		"Fwd: Re: Lunch": false, "Question re: lunch": false, "Re": false, "": false,
	} {
		if got := mailtext.IsReplySubject(subject); got != want {
			t.Errorf("IsReplySubject(%q) = %v", subject, got)
		}
	}
}

func TestForwardSubjects(t *testing.T) {
	for subject, want := range map[string]bool{
		"Fwd: Lunch": true, "WG: Mittag": true, "[ext] [team] FW: Lunch": true, "EXTERNAL: Fw: Lunch": true, "转发：午饭": true, "Lunch (fwd)": true,
		"EXTERNAL - FW: Lunch": true,
		"Re: Fwd: Lunch":       false, "Lunch": false, "Forward planning: 2027": false, "": false,
	} {
		if got := mailtext.IsForwardSubject(subject); got != want {
			t.Errorf("IsForwardSubject(%q) = %v", subject, got)
		}
	}
}

func folded(body mail.Body) string { return mailtext.Framed(body, mailtext.Frame{}) }
