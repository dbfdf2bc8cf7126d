package mail

// Outgoing is a message to send: a reply, or a request to leave a list. Unsent
// replies are stored as JSON, so the field names are a stored format.
type Outgoing struct {
	// Thread is empty for a message that starts a conversation.
	Thread     ThreadID  `json:"thread,omitempty"`
	From       Address   `json:"from"`
	To         []Address `json:"to"`
	Cc         []Address `json:"cc,omitempty"`
	Subject    string    `json:"subject"`
	InReplyTo  string    `json:"inReplyTo,omitempty"`
	References string    `json:"references,omitempty"`
	// Text is what the user typed.
	Text string `json:"text"`
	// Quote is the quoted original with its attribution, which follows Text.
	Quote string `json:"quote,omitempty"`
}
