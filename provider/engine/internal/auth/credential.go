package auth

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"strings"
)

// credential is the present value of one of the way's Credentials.
func (w way) credential(i int) (string, error) {
	if !w.Credentials[i].File {
		return w.credentials[i], nil
	}
	text, err := readToken(w.credentials[i])
	if located, ok := errors.AsType[*fs.PathError](err); ok {
		err = located.Err // the path may be a token that was put there by mistake
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the file that %s names: %w", w.settings.Mention(w.Credentials[i].Argument), err)
	}
	w.api.Secrets.Add(text)
	return text, nil
}

func readToken(name string) (string, error) {
	const largest = 1 << 20
	file, err := os.Open(name) // the user names the file
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, largest+1))
	text := strings.TrimSpace(string(data))
	if err == nil && (text == "" || len(data) > largest) {
		err = errors.New("it is empty, or too large for a token")
	}
	return text, err
}

// posted is what a request for a token holds. usual names the first credentials, where they have no Wire.
func (w way) posted(usual ...string) (map[string]string, error) {
	values := map[string]string{}
	maps.Copy(values, w.Params)
	for i, credential := range w.Credentials {
		name := credential.Argument
		if i < len(usual) {
			name = usual[i]
		}
		text, err := w.credential(i)
		if err != nil {
			return nil, err
		}
		values[cmp.Or(credential.Wire, name)] = text
	}
	return values, nil
}
