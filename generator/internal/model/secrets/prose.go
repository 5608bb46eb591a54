package secrets

import (
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/memo"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// This file holds what descriptions say of secrets. Their subject decides: "Private key" in "Private key of the client".

var (
	// markers are what may stand before the subject.
	markers    = regexp.MustCompile(`(?i)^(\s|<\w+>|\*|[(\[]?(required|optional|immutable|deprecated|(in|out)put only|(write|read)[ -]only|(не)?обязательное поле)[)\].:])+`)
	subjectEnd = regexp.MustCompile(`(?i)[.,;:(<*\n。，、；：（]|\s(of|for|to|used|that|which|with|in|as|from|on|by|if|when|is|will|must|des|der|für|zum|zur|von|vom|mit|van|voor|för|di|dell\S*)\s`)
	notSubject = strings.Fields("whether if true not no public page pagination next cursor type name id number ob")
	// A subject ends in its noun in German, Dutch, Turkish, Chinese, Japanese and Korean, as it does in English.
	secretLast = regexp.MustCompile(`(?i)((geheimer?|privater?) schlüssel|(api|zugangs|zugriffs)-?schlüssel|zugangsdaten|` +
		`密码|密碼|口令|私钥|私鑰|密钥|令牌|パスワード|秘密鍵|トークン|シークレット|비밀번호|비밀 키|토큰|şifre(si)?|parola(sı)?)(です|입니다)?$`)
	// In Russian, French, Spanish, Portuguese, Italian, Polish, Czech, Swedish and Vietnamese it starts with it.
	secretFirst = regexp.MustCompile(`(?i)^(l[ea] |el |[oa] |\p{Cyrillic}+[ыио]й )?(пароль|секрет|токен|(секретный|закрытый|приватный|api)[ -]ключ|ключ (api|доступа|шифрования)|` +
		`(значение|содержимое) (секрета|пароля|токена)|mot de passe|clé (privée|secrète)|jeton|contraseña|clave (privada|secreta)|senha|` +
		`chave (privada|secreta)|chiave (privata|segreta)|hasło|klucz prywatny|heslo|lösenord|mật khẩu)(\s|$)`)
	warnsOfSecret = regexp.MustCompile(`(?i)\b((shown|returned|displayed|visible) (only )?once|only (be )?(shown|returned|displayed|visible) once|` +
		`keep (it|this)( value)? (secret|confidential)|(value|field|this|it) is (sensitive|confidential|a secret))\b`)
	// aboutOthers matches the tokens and keys that are no credentials, and the questions that a flag answers.
	aboutOthers = regexp.MustCompile(`(?i)\b(pages?|pagination|paging|idempoten\w+)\b|страниц|идемпотент|分页|幂等|是否|公开|ページ`)
)

// describesSecret reports whether a description calls its value a secret.
var describesSecret = memo.Of(func(description string) bool {
	if description == "" || aboutOthers.MatchString(description) {
		return false
	}
	subject := strings.TrimSpace(subjectEnd.Split(markers.ReplaceAllString(description, "")+" ", 2)[0])
	words := shape.Words(subject)
	// "Authorization" alone is as often a setting as a header's value.
	isNounPhrase := len(words) <= 6 && !hasAny(words, notSubject) && !endsIn(words, []string{"authorization"})
	return isNounPhrase && (namesSecret(subject) || secretLast.MatchString(subject)) || secretFirst.MatchString(subject) || warnsOfSecret.MatchString(description)
})
