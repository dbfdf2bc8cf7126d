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
	check(t, mailtext.Folded, append(examples, []example{
		{"wrapped attribution", plain("Yes.\n\nOn Mon, Jan 4, 2027 at 9:12 AM Kim <\nkim@example.com> wrote:\n\n> Lunch?"), "Yes.\n\n[3 quoted lines hidden]"},
		{"Outlook", plain("Yes.\n\n-----Original Message-----\n" + headers + "Lunch?"), "Yes.\n\n[6 quoted lines hidden]"},
		{"Outlook in French", html("Oui.<hr><b>De :</b> Kim<br><b>Envoyé :</b> lundi<br><b>Objet :</b> Midi<p>On y va ?"), "Oui.\n\n[5 quoted lines hidden]"},
		{"address only in a link", html(`Yes.<p>From: <a href="mailto:kim@example.com">Kim</a><br>Sent: Monday<br>To: Ole<p>Lunch?`), "Yes.\n\n[4 quoted lines hidden]"},
		{"Gmail", html(`Yes.<div class="gmail_quote"><div>Kim wrote:</div><blockquote class="gmail_quote">Lunch?</blockquote></div>`), "Yes.\n\n[2 quoted lines hidden]"},
		{"Apple Mail", html(`Yes.<div>Sent from my iPhone</div><blockquote type="cite">Kim wrote:<br>Lunch?</blockquote>`), "Yes.\n\n[signature and 2 quoted lines hidden]"},
		{"Yahoo", html("Yes.<div>On Monday, January 4, 2027 at 09:12:00 AM PST, Kim &lt;kim@example.com&gt; wrote:</div><p>Lunch?"), "Yes.\n\n[2 quoted lines hidden]"},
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
		"dashes as a divider":      plain("Notes\n--\nWe agreed to ship on Friday."),
		"typed into a signature":   html(`Hi Kim,<div class="gmail_signature">The keys are in the shed.<br>Ole</div>`),
		"typed below a signature":  html(`Yes.<div class="gmail_signature">Ole<br>Acme</div>Bring the keys`),
		"between PGP and the end":  plain("Yes.\n-----BEGIN PGP SIGNATURE-----\niQEz\n-----END PGP SIGNATURE-----\nBring the keys"),
	} {
		if folded := mailtext.Folded(body); folded != mailtext.Text(body) {
			t.Errorf("%s is folded to:\n%s", name, folded)
		}
	}
}

func TestForwardSubjects(t *testing.T) {
	for subject, want := range map[string]bool{
		"Fwd: Lunch": true, "WG: Mittag": true, "[ext] [team] FW: Lunch": true, "EXTERNAL: Fw: Lunch": true, "转发：午饭": true, "Lunch (fwd)": true,
		"Re: Fwd: Lunch": false, "Lunch": false, "Forward planning: 2027": false, "": false,
	} {
		if got := mailtext.IsForwardSubject(subject); got != want {
			t.Errorf("IsForwardSubject(%q) = %v", subject, got)
		}
	}
}
