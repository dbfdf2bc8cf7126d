package store

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"

	"gskim/search/mail"
)

// joinLabels gives the stored form of a set. Label ids hold no spaces.
func joinLabels(set mail.LabelSet) string {
	ids := make([]string, len(set))
	for i, id := range set {
		ids[i] = string(id)
	}
	return strings.Join(ids, " ")
}

func splitLabels(text string) mail.LabelSet { return mail.NewLabelSet(strings.Fields(text)...) }

// deflater packs bodies. It keeps its compressors, as each takes a megabyte to make.
type deflater struct{ writers sync.Pool }

func (d *deflater) pack(body *mail.Body) ([]byte, error) {
	var packed bytes.Buffer
	writer, reused := d.writers.Get().(*flate.Writer)
	if !reused {
		writer, _ = flate.NewWriter(nil, flate.BestSpeed) // fails only for a bad level
	}
	defer d.writers.Put(writer)
	writer.Reset(&packed)
	encoder := json.NewEncoder(writer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(body); err != nil {
		return nil, err
	}
	err := writer.Close()
	return packed.Bytes(), err
}

func (t *txn) unpack(packed []byte) *mail.Body {
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	if err != nil {
		t.fail(fmt.Errorf("%w: %w", errUnreadable, err))
	}
	body := new(mail.Body)
	t.decode(data, body)
	return body
}
