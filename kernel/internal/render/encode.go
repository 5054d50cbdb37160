package render

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/kernel/display"
	"github.com/crab/crab/kernel/internal/eval"
)

// maxPixels refuses a picture such as image.Uniform, which has no real bounds.
const maxPixels = 100e6

// sequelsType is the key, among forms, of the []display.Data that become [eval.Data.Sequels].
const sequelsType = "crab/sequels"

// encode puts forms as Jupyter wants them: JSON types as JSON, text as a string,
// and anything else in base64.
func (r Renderer) encode(forms display.Data) (eval.Data, error) {
	forms, err := r.resolve(forms, 0)
	if err != nil {
		return eval.Data{}, err
	}
	data := eval.Data{Content: map[string]json.RawMessage{}, Metadata: map[string]json.RawMessage{}}
	data.ID, _ = forms.Transient["display_id"].(string)
	sequels, _ := forms.Data[sequelsType].([]display.Data)
	delete(forms.Data, sequelsType)
	for _, sequel := range sequels {
		encoded, err := r.encode(sequel)
		if err != nil {
			return eval.Data{}, err
		}
		data.Sequels = append(data.Sequels, encoded)
	}
	for mimeType, form := range forms.Data {
		if data.Content[mimeType], err = encodeForm(mimeType, form); err != nil {
			return eval.Data{}, fmt.Errorf("its %s: %w", mimeType, err)
		}
	}
	for key, value := range forms.Metadata {
		if data.Metadata[key], err = marshal(value); err != nil {
			return eval.Data{}, fmt.Errorf("its metadata %s: %w", key, err)
		}
	}
	if data.Content[display.MIMETypeText] == nil {
		data.Content[display.MIMETypeText], err = marshal(plainText(forms.Data, data.Content))
	}
	return data, err
}

// resolve replaces the values that still have to be drawn, or whose type still
// has to be told, with their forms. It changes none of the maps that it is given.
func (r Renderer) resolve(given display.Data, depth int) (display.Data, error) {
	forms := display.Data{Data: display.MIMEMap{}, Metadata: display.MIMEMap{}, Transient: given.Transient}
	settled := display.MIMEMap{}
	for mimeType, form := range given.Data {
		draw := drawerOf(form)
		content, isContent := contentOf(form)
		switch {
		case draw != nil && !isJSON(mimeType) && mimeType != display.MIMETypeText:
			if depth == maxDepth {
				return forms, errors.New("its display holds itself")
			}
			drawn, err := draw(r)
			if err == nil {
				drawn, err = r.resolve(drawn, depth+1)
			}
			if err != nil {
				return forms, err
			}
			maps.Copy(forms.Data, drawn.Data)
			maps.Copy(forms.Metadata, drawn.Metadata)
		case mimeType != "":
			settled[mimeType] = form
		case isContent:
			forms.Data[sniff(content)] = form
		default:
			forms.Data[display.MIMETypeText] = form
		}
	}
	maps.Copy(forms.Data, settled)
	maps.Copy(forms.Metadata, given.Metadata)
	return forms, nil
}

// contentOf is the bytes of a form that is a string or a []byte.
func contentOf(form any) (content []byte, ok bool) {
	if s, ok := form.(string); ok {
		return []byte(s), true
	}
	content, ok = form.([]byte)
	return content, ok
}

func encodeForm(mimeType string, form any) (json.RawMessage, error) {
	content, isContent := contentOf(form)
	switch {
	case isJSON(mimeType) && isContent && json.Valid(content):
		return marshal(json.RawMessage(bytes.ToValidUTF8(content, []byte("\uFFFD"))))
	case isJSON(mimeType) && isContent:
		return nil, errors.New("the text is not valid JSON")
	case isJSON(mimeType):
		return marshal(form)
	case !isContent:
		return marshal(text(form))
	case isText(mimeType):
		return marshal(string(content))
	}
	if s, ok := form.(string); ok {
		if _, err := base64.StdEncoding.DecodeString(s); err == nil || !isBinary(mimeType) && utf8.ValidString(s) {
			return marshal(s)
		}
	}
	return marshal(content)
}

func marshal(x any) (json.RawMessage, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(x)
	return bytes.TrimSpace(encoded.Bytes()), err
}

func isJSON(mimeType string) bool {
	return mimeType == display.MIMETypeJSON || strings.HasSuffix(mimeType, "+json")
}

func isText(mimeType string) bool {
	return strings.HasPrefix(mimeType, "text/") || strings.HasSuffix(mimeType, "xml") ||
		mimeType == display.MIMETypeJavaScript
}

func isBinary(mimeType string) bool {
	return strings.HasPrefix(mimeType, "image/") || mimeType == display.MIMETypePDF
}

// plainText is the plain text for forms that have none: the source of one that can be
// read, or else a type and a size.
func plainText(forms display.MIMEMap, encoded map[string]json.RawMessage) string {
	types := slices.Sorted(maps.Keys(forms))
	for _, mimeType := range append([]string{display.MIMETypeMarkdown, display.MIMETypeLatex}, types...) {
		content, ok := contentOf(forms[mimeType])
		switch {
		case isJSON(mimeType):
			return text(string(encoded[mimeType]))
		case ok && isText(mimeType) && mimeType != display.MIMETypeSVG:
			return text(string(content))
		}
	}
	if len(types) == 0 {
		return ""
	}
	if content, ok := contentOf(forms[types[0]]); ok {
		return fmt.Sprintf("%s, %s", types[0], words.Count(len(content), "byte", "bytes"))
	}
	return text(forms[types[0]])
}

func imageForms(img image.Image) (display.Data, error) {
	size := img.Bounds().Size()
	if float64(size.X)*float64(size.Y) > maxPixels {
		return display.Data{}, fmt.Errorf("a picture of %s × %s pixels is too large",
			words.Number(size.X), words.Number(size.Y))
	}
	var file bytes.Buffer
	err := png.Encode(&file, img)
	caption := fmt.Sprintf("a picture of %d × %d pixels", size.X, size.Y)
	forms := display.MakeData3(display.MIMETypePNG, caption, file.Bytes())
	forms.Metadata = display.MIMEMap{display.MIMETypePNG: display.MIMEMap{"width": size.X, "height": size.Y}}
	return forms, err
}
