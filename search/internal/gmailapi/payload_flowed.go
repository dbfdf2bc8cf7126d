package gmailapi

import "strings"

// unflow joins the lines of format=flowed text (RFC 3676) into paragraphs. A
// line that ends in a space goes on in the next one of the same quote depth.
func unflow(text string, deleteSpace bool) string {
	const ended = -1
	var out strings.Builder
	out.Grow(len(text))
	openDepth := ended
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		content := strings.TrimLeft(line, ">")
		depth := len(line) - len(content)
		content = strings.TrimPrefix(content, " ")
		signature := content == "-- "
		if openDepth != ended && (depth != openDepth || signature || content == "") {
			out.WriteByte('\n')
			openDepth = ended
		}
		// The space keeps a ">" that the sender typed from becoming a quote.
		if openDepth == ended && (depth > 0 || strings.HasPrefix(content, ">")) {
			out.WriteString(line[:depth] + " ")
		}
		if signature || !strings.HasSuffix(content, " ") {
			out.WriteString(content + "\n")
			openDepth = ended
			continue
		}
		if deleteSpace {
			content = content[:len(content)-1]
		}
		out.WriteString(content)
		openDepth = depth
	}
	return out.String()
}
