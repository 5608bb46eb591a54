package sample

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// texts lists strings to try, the most natural first.
func texts(a *description.Attribute, name string, stated []string, seed int) []string {
	var candidates []string
	if text := formatted(a.Format, seed); text != "" {
		candidates = append(candidates, text)
	} else if len(stated) > 0 {
		candidates = append(candidates, varied(stated[0], seed))
	}
	if text := formatted(impliedFormat(name), seed); text != "" {
		candidates = append(candidates, text)
	}
	word := "example"
	if owner, isID := strings.CutSuffix(strings.TrimSuffix(name, "s"), "_id"); isID {
		word += "-" + strings.ReplaceAll(owner, "_", "-") + "-id"
	}
	plain := "example" + letters(seed)
	candidates = append(candidates, numbered(word, "-", seed), plain, strings.ToUpper(plain), resized(plain, a.Limits))
	candidates = append(candidates, matching(a.Limits, seed)...)
	return append(candidates, stated...)
}

var lastNumber = regexp.MustCompile(`\d+`)

// varied changes an example as little as it can, since its form may matter in
// ways that the spec does not state.
func varied(example string, seed int) string {
	found := lastNumber.FindAllStringIndex(example, -1)
	if len(found) == 0 {
		return example + letters(seed)
	}
	start, end := found[len(found)-1][0], found[len(found)-1][1]
	digits := shifted(strings.TrimLeft(example[start:end-1], "0")+example[end-1:end], seed)
	return example[:start] + strings.Repeat("0", max(end-start-len(digits), 0)) + digits + example[end:]
}

// letters spells a number with a to z, and zero as nothing.
func letters(n int) string {
	var text string
	for ; n > 0; n = (n - 1) / 26 {
		text = string(rune('a'+(n-1)%26)) + text
	}
	return text
}

// resized pads or cuts at the front, which keeps the ending that the seed gave.
func resized(text string, limits description.Limits) string {
	length := size(limits, len(text))
	text = strings.Repeat("x", max(length-len(text), 0)) + text
	return text[len(text)-length:]
}

// impliedFormat guesses from a name what a spec has left unsaid.
func impliedFormat(name string) string {
	switch word := strings.TrimSuffix(name[strings.LastIndexByte(name, '_')+1:], "s"); word {
	case "email", "url", "uri", "hostname", "uuid", "cidr", "password":
		return word
	case "ip":
		return "ipv4"
	}
	return ""
}

// formatted is empty for a format that it does not know.
func formatted(format string, seed int) string {
	moment := time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)
	switch strings.ToLower(format) {
	case "date-time":
		return moment.AddDate(0, 0, seed).Format(time.RFC3339)
	case "date":
		return moment.AddDate(0, 0, seed).Format(time.DateOnly)
	case "time":
		return moment.Add(time.Duration(seed) * time.Minute).Format("15:04:05Z")
	case "duration":
		return fmt.Sprintf("PT%dM", seed+1)
	case "google-duration":
		return fmt.Sprintf("%ds", 60*(seed+1))
	case "uuid", "uuid4", "guid":
		return fmt.Sprintf("00000000-0000-4000-8000-%012d", seed+1)
	case "byte", "base64":
		return base64.StdEncoding.EncodeToString([]byte(numbered("example", "-", seed)))
	case "int32", "int64", "uint32", "uint64", "decimal":
		return fmt.Sprint(seed + 1)
	case "password":
		return fmt.Sprintf("Example-passw0rd-%d", seed+1)
	}
	return networkAddress(format, seed)
}

// networkAddress uses only the names and addresses that are reserved for documentation.
func networkAddress(format string, seed int) string {
	switch strings.ToLower(format) {
	case "email", "idn-email":
		return numbered("user", "", seed) + "@example.com"
	case "uri", "url", "iri", "uri-reference", "iri-reference":
		return "https://example.com/" + numbered("path", "-", seed)
	case "hostname", "idn-hostname":
		return numbered("host", "-", seed) + ".example.com"
	case "ipv4", "ip":
		return fmt.Sprintf("192.0.2.%d", seed%254+1)
	case "ipv6":
		return fmt.Sprintf("2001:db8::%x", seed%0xffff+1)
	case "cidr":
		return fmt.Sprintf("192.0.2.%d/28", seed%16*16)
	}
	return ""
}

// fitsFormat checks the formats whose examples specs most often get wrong.
func fitsFormat(format, text string) bool {
	var err error
	switch format {
	case "date-time":
		_, err = time.Parse(time.RFC3339, text)
	case "date":
		_, err = time.Parse(time.DateOnly, text)
	}
	return err == nil
}
