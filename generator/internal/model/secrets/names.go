package secrets

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/memo"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// This file holds what names say of secrets. The last word of a name decides, in the singular.

var (
	secretWords = strings.Fields("passwd pwd passphrase passcode secret apikey privatekey privkey secretkey accesskey apitoken accesstoken authtoken " +
		"refreshtoken clientsecret secretaccesskey pw bindpw credential cred authorization kubeconfig psk dsn jwt keytab mnemonic pkcs12 geheimnis parol senha contrasena")
	// passwordEndings also end a word that is written as one with others.
	passwordEndings = strings.Fields("password passwort kennwort wachtwoord пароль 密码 パスワード")
	// secretPairs has the words that are a secret only after one of some others.
	secretPairs = map[string][]string{
		"key": strings.Fields("api private priv secret access signing encryption decryption license master shared preshared auth client account " +
			"tls ssl ca cert certificate hmac unlock unseal recovery integration subscription activation admin session stream " +
			"app application consumer deploy routing webhook secondary"),
		"pass":   strings.Fields("auth admin root user db database smtp ldap"),
		"code":   strings.Fields("recovery backup pin"),
		"seed":   {"totp", "otp"},
		"header": {"auth"},
		"string": {"auth", "connection"},
	}
	publicTokens = strings.Fields("page next continuation pagination idempotency sync cursor per")
	// encodingWords may follow a secret's name without changing what it holds.
	encodingWords = strings.Fields("value data content payload material pem base64 b64 hash plain plaintext text string json header confirmation " +
		"confirm cleartext raw new encrypted base env variable var pkcs pkcs8 jwk openssh")
	// messageWords may follow it in the name of a schema.
	messageWords = strings.Fields("request response input output body dto model spec create update patch")
	// factWords name a fact about a secret, whatever their description says.
	factWords = strings.Fields("id uid uuid guid name type kind ref reference selector path file arn urn crn at time date timestamp ttl duration mode format " +
		"status state version prefix suffix hint fingerprint thumbprint accessor policy method algorithm description scope cidr endpoint eight four " +
		"count identifier slug")
	// plainWords name what stands beside a secret in its object.
	plainWords = strings.Fields("title label tag annotation metadata meta comment note reason message summary display alias category source target purpose " +
		"user username login email owner creator author by subject principal account role group team permission action right access audience issuer " +
		"project organization org tenant workspace namespace folder parent environment application service provider resource cluster repository " +
		"region zone location host hostname server domain address ip port url uri link href self database bucket protocol scheme encoding " +
		"created updated modified deleted used seen expire expiry expiration until after before on in period interval lifetime schedule rotation " +
		"etag revision generation checksum size length limit total index driver certificate cert ca")
	// partWords are those of them that may name a part of the secret, if they are objects.
	partWords    = strings.Fields("database source service server")
	keyFile      = regexp.MustCompile(`(serviceaccount|keyfile|dockerconfig)json$|^(token|secret)\d$`)
	contentWords = strings.Fields("key value code data content payload text")
	// connectionWords may stand before "url" in the name of an address with a login in it.
	connectionWords = strings.Fields("connection connect database db jdbc private internal external service primary replica broker amqp")
	linkWords       = strings.Fields("redirect callback logout jwks issuer self resource logo icon avatar")
)

var wordsOf = memo.Of(func(name string) []string {
	words := shape.Words(name)
	for i, word := range words {
		words[i] = shape.Singular(word)
	}
	return words
})

// singularWords splits a name, and drops from its end the words that are among the given ones.
func singularWords(name string, trailing ...string) []string {
	words := wordsOf(name)
	for len(words) > 1 && slices.Contains(trailing, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}

func endsIn(words, among []string) bool {
	return len(words) > 0 && slices.Contains(among, words[len(words)-1])
}

func hasAny(words, among []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(among, word) })
}

// namesSecret reports whether a name says that its value is a secret. The name, id or any other fact about a secret is none.
var namesSecret = memo.Of(func(name string) bool {
	hasEnding := func(ending string) bool {
		return strings.HasSuffix(strings.TrimRight(shape.Fold(name), "0123456789"), ending)
	}
	return endsInSecret(singularWords(name)) || keyFile.MatchString(shape.Fold(name)) || endsInSecret(singularWords(name, encodingWords...)) || slices.ContainsFunc(passwordEndings, hasEnding)
})

func endsInSecret(words []string) bool {
	if len(words) == 0 {
		return false
	}
	last, before := words[len(words)-1], words[:len(words)-1]
	if last == "token" {
		return !endsIn(before, publicTokens)
	}
	return slices.Contains(secretWords, last) || strings.HasSuffix(last, "password") || endsIn(before, secretPairs[last]) && !slices.Contains(before, "public")
}

// secretHolder gives the first of an object's names, or of its schemas', that is a secret's. It is empty if none is.
func secretHolder(names, schemas []string) string {
	for _, name := range names {
		if holder := asHolder(name); holder != "" {
			return holder
		}
	}
	for _, name := range schemas {
		if holder := schemaAsHolder(name); holder != "" {
			return holder
		}
	}
	return ""
}

var asHolder, schemaAsHolder = holderWithout(encodingWords), holderWithout(slices.Concat(encodingWords, messageWords))

func holderWithout(trailing []string) func(name string) string {
	trailing = append([]string{"version"}, trailing...)
	return memo.Of(func(name string) string {
		words := singularWords(name, trailing...)
		// An authorization is mostly a rule, and a user "with" credentials is a user.
		if holder := strings.Join(words, "_"); namesSecret(holder) && !hasAny(words, []string{"authorization", "with"}) {
			return holder
		}
		return ""
	})
}

// namesStoredSecret reports the kinds of secret that an API keeps under a name, so that a path has that name.
func namesStoredSecret(name string) bool {
	return endsIn(singularWords(name), []string{"secret", "credential"})
}

var namesFact = memo.Of(func(name string) bool {
	words := singularWords(name)
	return endsIn(words, factWords) || slices.Contains(words, "public") || guess.PagingProperty(name)
})

func namesPlainValue(name string) bool { return endsIn(singularWords(name), plainWords) }

// namesPartOf reports a usual neighbour of a secret that this kind of holder has as a secret.
func namesPartOf(holder, name string) bool {
	return endsIn(singularWords(holder), []string{"token"}) && name == "access" ||
		endsIn(singularWords(holder), []string{"credential", "cred"}) && slices.Contains([]string{"uri", "url"}, shape.Fold(name))
}

func namesContent(name string) bool { return endsIn(singularWords(name), contentWords) }

func namesCertificate(name string) bool {
	return endsIn(singularWords(name, encodingWords...), []string{"certificate", "cert", "crt"})
}

func namesSecrecyFlag(name string) bool {
	return endsIn(singularWords(name), []string{"secret", "sensitive", "masked", "secured"})
}

// namesConnection reports the name of an address to connect to, which may have a login in it.
func namesConnection(name string) bool {
	words := singularWords(name, "param")
	return !hasAny(words, linkWords) && (endsIn(words, []string{"uri"}) || endsIn(words, []string{"url"}) && hasAny(words, connectionWords))
}

// NamesSession is for a cookie.
func NamesSession(name string) bool { return strings.Contains(shape.Fold(name), "session") }
