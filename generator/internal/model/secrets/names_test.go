package secrets

import "testing"

func TestNamesOfSecrets(t *testing.T) {
	for name, want := range map[string]bool{
		"password": true, "clientSecret": true, "api_key": true, "privateKeyPem": true, "accessTokens": true, "tlsKey": true, "dsn": true,
		"auth_header": true, "connectionString": true, "db_pass": true, "adminPasswort": true, "пароль": true, "recovery_codes": true,
		"password1": true, "passwordConfirm": true, "privateKeyPkcs8": true, "secretKeyBase": true, "secretEnv": true, "refreshtoken": true, "adminPw": true,
		"totpSeed": true, "serviceAccountJson": true, "secondaryKey": true, "service_account": false, "random_seed": false, "sha1": false,
		"passwordSecretId": false, "nextPageToken": false, "publicKey": false, "secretName": false, "key": false, "ssh_key": false,
		"public_signing_key": false, "proxy_pass": false, "price_per_token": false, "": false,
	} {
		if namesSecret(name) != want {
			t.Errorf("namesSecret(%q) = %v", name, !want)
		}
	}
}

func TestDescriptionsOfSecrets(t *testing.T) {
	for description, want := range map[string]bool{
		"Private key of the client": true, "It is shown only once.": true, "Пароль администратора": true, "Новый пароль": true,
		"Содержимое секрета.": true, "Das Kennwort des Benutzers": true, "Privater Schlüssel für TLS": true, "数据库的密码。": true,
		"管理者のパスワード": true, "Le mot de passe du compte": true, "Contraseña del usuario": true,
		"Optional. Input only. The private key of the client.": true, "(Optional) Password for the user.": true, "<p>The password</p>": true,
		"Password dell'utente": true, "管理者のパスワードです。": true, "관리자 비밀번호입니다.": true, "Ключ шифрования": true, "Wachtwoord van de beheerder": true,
		"Yönetici şifresi": true, "Heslo správce": true, "Lösenord för administratören": true, "Mật khẩu quản trị": true, "Required. The name of the secret.": false,
		"Name of the secret": false, "Token for the next page": false, "Идентификатор секрета": false, "Токен следующей страницы": false,
		"Открытый ключ": false, "Name des Passworts": false, "Öffentlicher Schlüssel": false, "密码的名称": false, "公开密钥": false, "分页令牌": false,
		"Longueur du mot de passe": false, "": false,
	} {
		if describesSecret(description) != want {
			t.Errorf("describesSecret(%q) = %v", description, !want)
		}
	}
}
