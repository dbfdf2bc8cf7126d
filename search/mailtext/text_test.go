package mailtext_test

import (
	"gskim/search/mail"
)

func html(source string) mail.Body  { return mail.Body{Sections: []mail.Section{{HTML: source}}} }
func plain(source string) mail.Body { return mail.Body{Sections: []mail.Section{{Plain: source}}} }
