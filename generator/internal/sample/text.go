package sample

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// texts lists strings to try, the most natural first.
func texts(a *description.Attribute, name string, stated []string, seed int) []string {
	kind := kindOf(a, name)
	var candidates []string
	if len(stated) > 0 && formatted(a.Format, 0) == "" {
		if addressKind(stated[0]) != "" {
			candidates = append(candidates, relocated(stated[0], seed))
		} else if !slices.Contains(unvaried, kind) {
			candidates = append(candidates, Varied(stated[0], seed))
		}
	}
	candidates = append(candidates, ofKind(kind, name, seed)...)
	word := "example"
	if owner, isID := strings.CutSuffix(strings.TrimSuffix(name, "s"), "_id"); isID {
		word += "-" + strings.ReplaceAll(owner, "_", "-") + "-id"
	}
	plain := "example" + letters(seed)
	candidates = append(candidates, numbered(word, "-", seed), plain, strings.ToUpper(plain), resized(plain, a.Limits))
	// A pattern may ask for an address, which must not be made of arbitrary letters.
	for _, other := range []string{"url", "http-url", "email", "hostname", "ipv4", "cidr"} {
		candidates = append(candidates, formatted(other, seed))
	}
	// Spelling a pattern out is slow, and seldom needed.
	if !slices.ContainsFunc(candidates, func(text string) bool { _, fits := Fitting(a, text); return fits }) {
		candidates = append(candidates, matching(a.Limits, seed)...)
	}
	return append(candidates, stated...)
}

// ofKind lists the spellings of a value of a kind, if that is known.
func ofKind(kind, name string, seed int) []string {
	if ending.MatchString(name) && strings.HasPrefix(kind, "date") {
		seed += daysToExpiry
	}
	if formatted(kind, seed) == "" {
		return nil
	}
	all := []string{formatted(kind, seed)}
	for _, other := range spellings[kind] {
		all = append(all, formatted(other, seed))
	}
	return all
}

var (
	// unvaried are the kinds of which a changed example would be none.
	unvaried = strings.Fields("timezone cron color locale language country currency hostname ipv6 cidr date date-time")
	// spellings are other ways to write a kind, for limits that refuse the usual one.
	spellings = map[string][]string{
		"color": {"bare-color"}, "url": {"http-url"}, "uri": {"http-url"}, "cron": {"cron-with-seconds"},
		"go-duration": {"google-duration", "duration", "int32"}, "duration": {"go-duration", "google-duration"},
	}
)

// relocated makes another address of the kind of an example. A URL keeps its scheme.
func relocated(example string, seed int) string {
	if scheme := urlLike.FindString(example); scheme != "" {
		return scheme + strings.TrimPrefix(formatted("url", seed), "https://")
	}
	return formatted(addressKind(example), seed)
}

// Invented moments lie after firstMoment. An expiry lies five years later, and so after any start.
var firstMoment = time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)

const daysToExpiry = 1826

// isPastExpiry recognises a spec's example that was in the future when it was written.
func isPastExpiry(name string, example json.RawMessage) bool {
	text, _ := literalText(example)
	day, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	return err == nil && day.Before(firstMoment) && ending.MatchString(name)
}

var (
	epoch        = regexp.MustCompile(`(?i)unix|epoch|timestamp`)
	milliseconds = regexp.MustCompile(`(?i)milli|(\b|_)ms\b`)
)

// expiries gives a future Unix time for a number that is one.
func expiries(a *description.Attribute, name string, stated []string, seed int) []string {
	isMoment := strings.HasSuffix(name, "_at") || epoch.MatchString(name+" "+a.Description)
	if len(stated) > 0 || !isMoment || !ending.MatchString(name) {
		return nil
	}
	moment := firstMoment.AddDate(0, 0, daysToExpiry+seed)
	if milliseconds.MatchString(name + " " + a.Description) {
		return []string{fmt.Sprint(moment.UnixMilli())}
	}
	return []string{fmt.Sprint(moment.Unix())}
}

var lastNumber = regexp.MustCompile(`\d+`)

// Varied changes an example as little as it can, since its form may matter in
// ways that the spec does not state.
func Varied(example string, seed int) string {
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

// formatted is empty for a format that it does not know.
func formatted(format string, seed int) string {
	moment := firstMoment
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
	case "byte", "bytes", "base64":
		return base64.StdEncoding.EncodeToString([]byte(numbered("example", "-", seed)))
	case "int32", "int64", "uint32", "uint64", "decimal":
		return fmt.Sprint(seed + 1)
	case "password":
		return fmt.Sprintf("Example-passw0rd-%d", seed+1)
	}
	return cmp.Or(networkAddress(format, seed), everyday(format, seed))
}

var choices = map[string][]string{
	"timezone": strings.Fields("UTC Europe/Berlin America/New_York Asia/Tokyo Australia/Sydney Africa/Nairobi America/Sao_Paulo Asia/Kolkata"),
	"locale":   strings.Fields("en-US de-DE fr-FR es-ES it-IT ja-JP pt-BR nl-NL"),
	"language": strings.Fields("en de fr es it ja pt nl"),
	"country":  strings.Fields("US DE FR ES IT JP BR NL"),
	"currency": strings.Fields("USD EUR GBP JPY CHF CAD AUD SEK"),
}

func everyday(kind string, seed int) string {
	if list := choices[kind]; list != nil {
		return list[seed%len(list)]
	}
	switch kind {
	case "color":
		return "#" + everyday("bare-color", seed)
	case "bare-color":
		return fmt.Sprintf("%06x", (0x1f6feb+seed*0x3b1d07)%0x1000000)
	case "cron":
		return fmt.Sprintf("%d %d * * *", seed/24%60, (3+seed)%24)
	case "cron-with-seconds":
		return "0 " + everyday("cron", seed)
	case "go-duration":
		return fmt.Sprintf("%dm", 5*(seed+1))
	case "phone":
		return fmt.Sprintf("+120255501%02d", seed%100) // reserved for fiction
	case "version":
		return fmt.Sprintf("1.%d.0", seed)
	}
	return ""
}

// networkAddress names no host but example.com and loopback. Ranges are those reserved for documentation.
func networkAddress(format string, seed int) string {
	switch strings.ToLower(format) {
	case "email", "idn-email":
		return numbered("user", "", seed) + "@example.com"
	case "uri", "url", "iri", "uri-reference", "iri-reference":
		return "https://example.com/" + numbered("path", "-", seed)
	case "http-url":
		return "http://example.com/" + numbered("path", "-", seed)
	case "mac":
		return fmt.Sprintf("00:00:5e:00:53:%02x", (seed+1)%256)
	case "hostname", "idn-hostname":
		return numbered("host", "-", seed) + ".example.com"
	case "ipv4", "ip":
		return fmt.Sprintf("127.0.%d.%d", seed/254%256, seed%254+1)
	case "ipv6":
		if seed == 0 {
			return "::1"
		}
		return "::ffff:" + networkAddress("ipv4", seed)
	case "cidr":
		return fmt.Sprintf("%s.%d/28", []string{"192.0.2", "198.51.100", "203.0.113"}[seed/16%3], seed%16*16)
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
