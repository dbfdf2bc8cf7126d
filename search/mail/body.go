package mail

// Body is the content of a message, as sources that mailtext turns into text.
// The cache stores it as JSON, so the field names are a stored format.
type Body struct {
	// Sections are shown one after another.
	Sections    []Section    `json:"sections,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	// Forward is set when the headers say that the message is, or may be, a
	// forward. Outlook lays out forwards and replies alike, so the text cannot tell.
	Forward bool `json:"forward,omitempty"`
	// Automated is set when a program sent the message, and not as a reply. What
	// looks like quoted mail in it is the news, such as a comment or a form.
	Automated bool `json:"automated,omitempty"`
	// Standalone is set when no header calls the message a reply. What it quotes
	// is then likely to be new to the reader.
	Standalone bool `json:"standalone,omitempty"`
}

// SectionKind says how to read a section.
type SectionKind string

// The kinds of section. All but Content use only Section.Plain.
const (
	// Content is what the sender wrote.
	Content SectionKind = ""
	// Invitation is iCalendar source. It is kept as source so that its times
	// follow the zone that the user is in when reading.
	Invitation SectionKind = "invitation"
	// Enclosure opens a forwarded or returned message, or a delivery report: a
	// title on the first line, then one "Name: value" a line.
	Enclosure SectionKind = "enclosure"
	// Notice is gskim's own sentence about something that it cannot show.
	Notice SectionKind = "notice"
)

// Section is one piece of a body, in UTF-8 and with flowed lines joined, but
// otherwise as it was sent. Plain and HTML, when both are set, are alternatives.
type Section struct {
	Kind  SectionKind `json:"kind,omitempty"`
	Plain string      `json:"plain,omitempty"`
	HTML  string      `json:"html,omitempty"`
}

// Attachment is a file in a message.
type Attachment struct {
	// PartID finds the file again. Gmail's attachment ids do not last.
	PartID   string `json:"part"`
	Filename string `json:"filename"`
	MIMEType string `json:"type"`
	Size     int64  `json:"size"`
	// Inline marks a picture that belongs to the HTML, such as a logo.
	Inline bool `json:"inline,omitempty"`
}

// File is an attachment and the message that it is in.
type File struct {
	Message MessageID
	Attachment
}

// Download is a fetched file. The sender chose its name.
type Download struct {
	Filename string
	Data     []byte
}
