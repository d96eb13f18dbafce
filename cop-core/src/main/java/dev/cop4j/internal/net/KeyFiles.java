package dev.cop4j.internal.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.bc.BcPEMDecryptorProvider;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEInputDecryptorProviderBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes keys and certificates. No error repeats a parser's words, or a key with them.
 */
public final class KeyFiles {
  private static final int MAX_FILE_BYTES = 4 << 20;
  private static final String PEM_START = "-----BEGIN ";
  private static final byte DER_SEQUENCE = 0x30;

  private KeyFiles() {}

  public static Credentials readIdentity(Path file, char[] password) throws IOException {
    try {
      byte[] bytes = read(file);
      List<PrivateKeyInfo> keys = new ArrayList<>();
      List<X509Certificate> certificates = new ArrayList<>();
      if (isPem(bytes)) {
        for (Object entry : parsePem(bytes)) {
          PrivateKeyInfo key = asKey(entry, password);
          if (key != null) {
            keys.add(key);
          } else if (entry instanceof X509CertificateHolder holder) {
            certificates.add(new JcaX509CertificateConverter().getCertificate(holder));
          }
        }
      } else {
        parsePkcs12(bytes, password, keys, certificates);
      }
      return pair(keys, certificates);
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw new IOException("cannot use the identity " + file + ": " + reason(e));
    }
  }

  static List<X509Certificate> readCertificates(Path file) throws IOException {
    try {
      byte[] bytes = read(file);
      List<X509Certificate> certificates = new ArrayList<>();
      if (isPem(bytes)) {
        for (Object entry : parsePem(bytes)) {
          if (entry instanceof X509CertificateHolder holder) {
            certificates.add(new JcaX509CertificateConverter().getCertificate(holder));
          }
        }
      } else if (isDer(bytes)) {
        CertificateFactory.getInstance("X.509")
            .generateCertificates(new ByteArrayInputStream(bytes))
            .forEach(certificate -> certificates.add((X509Certificate) certificate));
      }
      if (certificates.isEmpty()) {
        throw new Unusable("it holds no certificate in PEM or DER");
      }
      return certificates;
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw new IOException("cannot use the CA file " + file + ": " + reason(e));
    }
  }

  public static String toPem(Credentials credentials) {
    StringBuilder pem = new StringBuilder(block("PRIVATE KEY", credentials.key().getEncoded()));
    try {
      for (X509Certificate certificate : credentials.chain()) {
        pem.append(block("CERTIFICATE", certificate.getEncoded()));
      }
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("cannot encode a certificate", e);
    }
    return pem.toString();
  }

  private static String block(String label, byte[] der) {
    String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return PEM_START + label + "-----\n" + lines + "\n-----END " + label + "-----\n";
  }

  private static String reason(Exception failure) {
    return failure instanceof Unusable
        ? String.valueOf(failure.getMessage())
        : "it is damaged, or in a form that is not supported";
  }

  private static byte[] read(Path file) throws Unusable {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_FILE_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw new Unusable("there is no such file");
    } catch (AccessDeniedException e) {
      throw new Unusable("permission to read it is denied");
    } catch (IOException e) {
      throw new Unusable(Texts.of(e));
    }
    if (bytes.length > MAX_FILE_BYTES) {
      throw new Unusable("it is too large to be a file of keys or certificates");
    }
    return bytes;
  }

  private static boolean isPem(byte[] bytes) {
    return new String(bytes, ISO_8859_1).contains(PEM_START);
  }

  private static boolean isDer(byte[] bytes) {
    return bytes.length > 0 && bytes[0] == DER_SEQUENCE;
  }

  private static List<Object> parsePem(byte[] bytes) throws IOException {
    // A block may follow a byte-order mark, or a file that was joined without its last newline.
    String text = new String(bytes, ISO_8859_1).replace(PEM_START, "\n" + PEM_START);
    List<Object> entries = new ArrayList<>();
    try (PEMParser parser = new PEMParser(new StringReader(text))) {
      for (Object entry; (entry = parser.readObject()) != null; ) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private static @Nullable PrivateKeyInfo asKey(Object entry, char[] password) throws Unusable {
    try {
      if (entry instanceof PKCS8EncryptedPrivateKeyInfo locked) {
        return locked.decryptPrivateKeyInfo(
            new JcePKCSPBEInputDecryptorProviderBuilder()
                .setProvider(new BouncyCastleProvider())
                .build(password));
      }
      if (entry instanceof PEMEncryptedKeyPair locked) {
        return locked.decryptKeyPair(new BcPEMDecryptorProvider(password)).getPrivateKeyInfo();
      }
    } catch (PKCSException | IOException | RuntimeException e) {
      throw wrongPassword(password);
    }
    if (entry instanceof PEMKeyPair pair) {
      return pair.getPrivateKeyInfo();
    }
    return entry instanceof PrivateKeyInfo key ? key : null;
  }

  private static void parsePkcs12(
      byte[] bytes, char[] password, List<PrivateKeyInfo> keys, List<X509Certificate> certificates)
      throws IOException, GeneralSecurityException {
    if (!isDer(bytes)) {
      throw new Unusable("it is neither PEM nor PKCS#12");
    }
    KeyStore store = KeyStore.getInstance("PKCS12");
    try {
      store.load(new ByteArrayInputStream(bytes), password);
    } catch (IOException e) {
      throw e.getCause() instanceof UnrecoverableKeyException ? wrongPassword(password) : e;
    }
    for (String alias : Collections.list(store.aliases())) {
      if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
        keys.add(PrivateKeyInfo.getInstance(store.getKey(alias, password).getEncoded()));
        for (Certificate certificate : store.getCertificateChain(alias)) {
          certificates.add((X509Certificate) certificate);
        }
      }
    }
  }

  private static Unusable wrongPassword(char[] password) {
    return new Unusable(password.length == 0 ? "it needs a password" : "the password is wrong");
  }

  /** Finds the key's own certificate and its issuers, in whatever order the file has them. */
  private static Credentials pair(List<PrivateKeyInfo> keys, List<X509Certificate> certificates)
      throws IOException, GeneralSecurityException {
    if (keys.size() != 1) {
      throw new Unusable(
          keys.isEmpty()
              ? "it holds no private key; put the key and its certificate in one file"
              : "it holds " + keys.size() + " private keys, and must hold one");
    }
    if (certificates.isEmpty()) {
      throw new Unusable("it holds no certificate; put the key and its certificate in one file");
    }
    PKCS8EncodedKeySpec encoded = new PKCS8EncodedKeySpec(keys.get(0).getEncoded());
    for (X509Certificate certificate : certificates) {
      PrivateKey key = keyOf(certificate, encoded);
      if (key != null) {
        return new Credentials(key, chainFrom(certificate, certificates));
      }
    }
    throw new Unusable("its key matches none of its certificates, or is not P-256, P-384 or RSA");
  }

  private static @Nullable PrivateKey keyOf(X509Certificate certificate, PKCS8EncodedKeySpec spec) {
    PublicKey own = certificate.getPublicKey();
    // A peer on BoringSSL takes signatures of no other kind.
    boolean curve =
        own instanceof ECPublicKey ec
            && List.of(256, 384).contains(ec.getParams().getOrder().bitLength());
    if (!curve && !own.getAlgorithm().equals("RSA")) {
      return null;
    }
    try {
      PrivateKey key = KeyFactory.getInstance(own.getAlgorithm()).generatePrivate(spec);
      Signature signature = Signature.getInstance(curve ? "SHA256withECDSA" : "SHA256withRSA");
      signature.initSign(key);
      signature.update(certificate.getEncoded());
      byte[] proof = signature.sign();
      signature.initVerify(own);
      signature.update(certificate.getEncoded());
      return signature.verify(proof) ? key : null;
    } catch (GeneralSecurityException e) {
      return null;
    }
  }

  private static List<X509Certificate> chainFrom(X509Certificate own, List<X509Certificate> all) {
    List<X509Certificate> chain = new ArrayList<>();
    for (X509Certificate next = own; next != null; ) {
      chain.add(next);
      var issuer = next.getIssuerX500Principal();
      next =
          all.stream()
              .filter(each -> !chain.contains(each))
              .filter(each -> each.getSubjectX500Principal().equals(issuer))
              .findFirst()
              .orElse(null);
    }
    return List.copyOf(chain);
  }

  private static final class Unusable extends IOException {
    private static final long serialVersionUID = 1L;

    Unusable(String reason) {
      super(reason);
    }
  }
}
