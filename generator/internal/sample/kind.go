package sample

import (
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/memo"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// clue tells a kind of text by an attribute's name, or by how its description starts. Kinds are named as formats are.
type clue struct {
	kind        string
	name, about *regexp.Regexp
}

func newClue(kind, name, about string) clue {
	c := clue{kind: kind, name: regexp.MustCompile(`(^|_)(` + name + `)s?$`)}
	if about != "" {
		c.about = regexp.MustCompile(`(?i)\b(` + about + `)\b`)
	}
	return c
}

var clues = []clue{
	newClue("email", `e?mail|email_address(e)?`, `e-?mail address(es)?`),
	newClue("url", `ur[il]|website|homepage|link|href`, `ur[il]s?`),
	newClue("cidr", `cidr|cidr_block|ip_range|subnet_range`, `cidr`),
	newClue("ipv6", `ipv?6(_address(e)?)?`, `ipv6 address`),
	newClue("ipv4", `ip(v4)?(_address(e)?)?`, `ip(v4)? address(es)?`),
	newClue("mac", `mac|mac_address(e)?`, `mac address`),
	newClue("hostname", `host|host_?name|fqdn|domain|domain_name`, `host ?name|domain name|fqdn`),
	newClue("uuid", `uuid|guid`, `uuid`),
	newClue("password", `password|passphrase`, ``),
	newClue("color", `colou?r`, `hex(adecimal)? colou?r`),
	newClue("cron", `cron|crontab|cron_(expression|expr|schedule|spec|string)`, `cron|crontab`),
	newClue("timezone", `time_?zone|time_?zone_name|tz`, `time ?zone`),
	newClue("date", `date`, `yyyy-mm-dd`),
	newClue("date-time", `at|timestamp|deadline|until|not_(before|after)|(start|end)_time|expir(y|e|ation)(_time|_on)?`, `rfc ?3339|timestamp|date and time`),
	newClue("go-duration", `duration|ttl|timeout|interval|period`, `duration`),
	newClue("locale", `locale`, ``),
	newClue("language", `lang|language_code`, `iso 639`),
	newClue("country", `country|country_code`, `iso 3166`),
	newClue("currency", `currency|currency_code`, `iso 4217`),
	newClue("phone", `phone|phone_number`, `phone number`),
	newClue("version", `version`, `semver|semantic version`),
}

var (
	// subjectEnd is where a description stops saying what the value itself is: "Name of the URL" is no URL.
	subjectEnd = regexp.MustCompile(`(?i)\.\s|\n|\s(of|for|to|that|which|when|where|whose|with|from|by|if|or|used|on)\s`)
	plainName  = regexp.MustCompile(`(^|_)(name|id|key|type|kind|title|label|prefix|suffix|pattern|path)s?$`)
	isoPeriod  = regexp.MustCompile(`(?i)iso[ -]?8601|\bPT?\d+[DHMS]\b`)
	ending     = regexp.MustCompile(`(^|_)(expir[a-z]*|until|deadline|due|ends?|not_after|valid_to)(_|$)`)
	spelledOut = regexp.MustCompile(`(?i)rfc ?3339|timestamp|date and time`)
)

// kindOf is an attribute's format if that is known, and else a guess at what the spec has left unsaid. It may be empty.
func kindOf(a *description.Attribute, name string) string {
	if formatted(a.Format, 0) != "" {
		return strings.ToLower(a.Format)
	}
	kind := guessedKind(naming{name, a.Description})
	switch {
	case kind == "go-duration" && isoPeriod.MatchString(a.Description):
		return "duration"
	case kind == "date" && spelledOut.MatchString(a.Description):
		return "date-time"
	}
	return kind
}

// naming is all that a guess goes by.
type naming struct{ name, about string }

var guessedKind = memo.Of(func(n naming) string {
	for _, c := range clues {
		if c.name.MatchString(n.name) {
			return c.kind
		}
	}
	if n.about == "" || plainName.MatchString(n.name) {
		return ""
	}
	subject := subjectEnd.Split(n.about, 2)[0]
	for _, c := range clues {
		if c.about != nil && c.about.MatchString(subject) {
			return c.kind
		}
	}
	return ""
})

var (
	urlLike   = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*://`)
	emailLike = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[a-zA-Z]+$`)
	ipv4Like  = regexp.MustCompile(`^\d+\.\d+\.\d+\.\d+$`)
	hostLike  = regexp.MustCompile(`^([a-z0-9-]+\.)+(com|net|org|io|dev|cloud|[a-z]{2})(:\d+)?$`)
)

// addressKind recognises an example that names a host, a variation of which would name someone else's.
func addressKind(example string) string {
	switch {
	case urlLike.MatchString(example):
		return "url"
	case emailLike.MatchString(example):
		return "email"
	case ipv4Like.MatchString(example):
		return "ipv4"
	case hostLike.MatchString(example):
		return "hostname"
	}
	return ""
}
