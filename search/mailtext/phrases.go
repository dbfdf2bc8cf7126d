package mailtext

import (
	"strings"
	"unicode"
)

// phrases is a list of lower-case phrases, each ended by "|". As constants
// they cost nothing at start-up.
type phrases string

// What mail programs write, in the languages that they are most used in.
const (
	forwardPrefixes phrases = "fw|fwd|wg|tr|rv|enc|i|vs|vb|vl|pd|doorst|ilt|továbbítás|пересл|πρθ|转发|轉寄|転送|전달|"

	replyPrefixes phrases = "re|aw|antw|sv|r|rif|res|odp|ynt|vá|отв|ответ|απ|回复|答复|回覆|返信|회신|답장|"

	forwardTitles phrases = "forwarded message|begin forwarded message|forwarded by|weitergeleitete nachricht|" +
		"anfang der weitergeleiteten|message transféré|début du message réexpédié|début du message transféré|mensaje reenviado|" +
		"inicio del mensaje reenviado|messaggio inoltrato|inizio messaggio inoltrato|mensagem encaminhada|mensagem reencaminhada|" +
		"início da mensagem encaminhada|início da mensagem reencaminhada|doorgestuurd bericht|begin doorgestuurd bericht|" +
		"vidarebefordrat|videresendt|start på videresendt|välitetty viesti|przekazana wiadomość|wiadomość przekazana|" +
		"treść przekazanej wiadomości|początek przekazywanej|přeposlaná zpráva|iletilen|пересылаемое сообщение|" +
		"пересланное сообщение|перенаправленное сообщение|начало переадресованного|переслане повідомлення|" +
		"转发的邮件|转发邮件|轉寄的郵件|転送メッセージ|転送されたメッセージ|전달된 메시지|"

	originalTitles phrases = "original message|reply message|ursprüngliche nachricht|original-nachricht|originalnachricht|" +
		"message d'origine|message d’origine|message original|mensaje original|messaggio originale|mensagem original|" +
		"oorspronkelijk bericht|origineel bericht|ursprungligt meddelande|originalmeddelande|oprindelig meddelelse|" +
		"opprinnelig melding|alkuperäinen viesti|oryginalna wiadomość|wiadomość oryginalna|původní zpráva|původní e-mail|" +
		"orijinal mesaj|исходное сообщение|原始邮件|原始郵件|邮件原件|元のメッセージ|원본 메시지|"

	writingVerbs phrases = "wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev|kirjoitti|napisał|pisze|" +
		"napsal|írta|scris|yazdı|menulis|viết|писал|пишет|пише|έγραψε|כתב|كتب|写道|寫道|書きました|のメール|작성|"

	fromFields phrases = "from|von|de|da|van|från|fra|lähettäjä|od|feladó|kimden|от|від|από|发件人|寄件者|差出人|보낸 사람|보낸사람|"

	dateFields phrases = "sent|date|gesendet|datum|envoyé|enviado|enviado el|enviada|enviada em|enviado em|fecha|data|inviato|" +
		"verzonden|skickat|sendt|dato|lähetetty|wysłano|wysłane|odesláno|elküldve|gönderildi|tarih|отправлено|дата|надіслано|" +
		"στάλθηκε|发送时间|日期|时间|寄件日期|送信日時|日付|보낸 날짜|날짜|"

	subjectFields phrases = "subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|aihe|temat|předmět|tárgy|konu|" +
		"тема|θέμα|主题|主旨|件名|제목|"

	recipientFields phrases = "to|an|à|para|a|aan|till|til|vastaanottaja|do|komu|címzett|kime|кому|προς|收件人|收件者|宛先|받는 사람|받는사람|"

	deviceSignatures phrases = "sent from my |sent from outlook|sent from mail for|sent from yahoo|sent with proton|get outlook for |" +
		"von meinem i|gesendet von outlook|envoyé de mon |envoyé depuis mon |enviado desde mi |enviado do meu |inviato da i|" +
		"verstuurd vanaf mijn |skickat från min |sendt fra min |wysłane z i|отправлено с i|iphoneから送信|发自我的|"

	// inlineHints announce that the quoted text has answers in it, or is to be read.
	inlineHints phrases = "inline|in-line|below|fyi|in red|in blue|in green|in bold|in caps|unten|in rot|im text|" +
		"ci-dessous|en rouge|en bleu|en rojo|en azul|entre líneas|abajo|em vermelho|abaixo|in rosso|qui sotto|" +
		"hieronder|in het rood|nedan|nedenfor|poniżej|ниже|インライン|"

	// mailTags are what mail servers put before subjects and texts from outside.
	mailTags phrases = "ext|external|extern|externe|externo|external email|external sender|caution|warning|spam|"

	// bannerHints are from the warnings that those servers put above the text.
	bannerHints phrases = "originated from outside|originated outside|outside of the organi|outside the organi|outside your organi|" +
		"external email|external e-mail|external sender|do not click links|unless you recogni|content is safe|t often get email from|" +
		"außerhalb der organisation|externe e-mail|extérieur de l'organisation|fuera de la organización|"

	greetings phrases = "hi|hello|hey|dear|good morning|good afternoon|good evening|hallo|guten|liebe|lieber|moin|bonjour|salut|" +
		"hola|buenos|buenas|ciao|buongiorno|olá|oi|hoi|beste|hej|hei|cześć|dzień dobry|привет|здравствуйте|добрый|你好|您好|こんにちは|안녕하세요|"

	postscripts phrases = "ps|p.s|p. s|pps|p.p.s|pss|ppps|pd|p.d|nb|n.b|btw|by the way|зы|з.ы|υγ|υ.γ|追伸|追記|附言|又及|추신|"

	emptyDescriptions phrases = "image|img|photo|picture|spacer|space|divider|line|border|shadow|pixel|icon|logo|banner|alt|alt text|alt_text|"
	imageEndings      phrases = ".png|.jpg|.jpeg|.gif|"

	// stubHints mark a part that only points to another version of the message.
	stubHints phrases = "browser|html|view online|web version|plain text|navigateur|navegador|"
)

// any reports whether the test holds for the text and one of the phrases.
func (p phrases) any(text string, test func(text, phrase string) bool) bool {
	for phrase := range strings.SplitSeq(string(p), "|") {
		if phrase != "" && test(text, phrase) {
			return true
		}
	}
	return false
}

func (p phrases) has(text string) bool {
	return strings.Contains(string(p), text) && p.any(text, func(text, phrase string) bool { return text == phrase })
}

// containsWords is strings.Contains, except that "in red" is not in "in reds".
func containsWords(text, phrase string) bool {
	for {
		before, after, found := strings.Cut(text, phrase)
		if !found {
			return false
		}
		opens := before == "" || !isASCIILetter(before[len(before)-1])
		if opens && (after == "" || !isASCIILetter(after[0])) {
			return true
		}
		text = after
	}
}

// startsWithWords is strings.HasPrefix, except that "hi" does not start "his".
func startsWithWords(text, phrase string) bool {
	after, found := strings.CutPrefix(text, phrase)
	return found && (after == "" || !isASCIILetter(after[0]))
}

func isASCIILetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

// IsForwardSubject reports whether a subject starts like "Fwd:" or "[list] WG:".
func IsForwardSubject(subject string) bool {
	prefix := subjectPrefix(subject)
	return forwardPrefixes.has(prefix) || prefix == "" && strings.HasSuffix(strings.ToLower(subject), "(fwd)")
}

// IsReplySubject reports whether a subject starts like "Re:" or "[list] AW:".
func IsReplySubject(subject string) bool { return replyPrefixes.has(subjectPrefix(subject)) }

// subjectPrefix is what comes before the first colon, in lower case and without
// the tags of lists and servers or the count of "Re[2]".
func subjectPrefix(subject string) string {
	for rest := strings.ToLower(subject); ; {
		prefix, after, _ := cutField(rest)
		prefix = strings.TrimRight(prefix, "[]()0123456789")
		prefix = strings.Trim(prefix[strings.LastIndexAny(prefix, "])*-")+1:], "[( ")
		if !mailTags.has(prefix) {
			return prefix
		}
		rest = after
	}
}

// cutField splits "Name: value" at a colon of either width.
func cutField(line string) (name, value string, found bool) {
	// This runs on every line, and IndexAny is slow beyond ASCII.
	name, _, _ = strings.Cut(line, ":")
	name, _, _ = strings.Cut(name, "：")
	i := len(name)
	if i == len(line) {
		return "", "", false
	}
	return strings.TrimFunc(name, func(r rune) bool { return r == '*' || unicode.IsSpace(r) }), strings.TrimLeft(line[i:], ":： "), true
}
