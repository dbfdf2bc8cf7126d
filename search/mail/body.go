package mail

// Body is the content of a message, as sources that mailtext turns into text.
// The cache stores it as JSON, so the field names are a stored format.
type Body struct {
	// Sections are shown one after another.
	Sections    []Section    `json:"sections,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
}

// Section is one piece of a body, in UTF-8 but otherwise as it was sent. Plain
// and HTML, when both are set, are alternatives.
type Section struct {
	Plain string `json:"plain,omitempty"`
	HTML  string `json:"html,omitempty"`
}

// Attachment is a file in a message.
type Attachment struct {
	// PartID finds the file again. Gmail's attachment ids do not last.
	PartID   string `json:"part"`
	Filename string `json:"filename"`
	MIMEType string `json:"type"`
	Size     int64  `json:"size"`
}
