package dev.cop4j.jmh;

import dev.cop4j.pq.internal.Bike;
import dev.cop4j.pq.internal.Kem;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** An item is one operation of BIKE at level 1, with its hashes. The Java twin is BouncyCastle. */
@SuppressWarnings("NullAway.Init")
@Warmup(iterations = 3, time = 1, timeUnit = TimeUnit.SECONDS)
public class BikeKem extends Twins {
  private Kem kem;
  private Kem.KeyPair pair;
  private byte[] publicKey;
  private byte[] ciphertext;

  @Setup
  public void setUp() {
    kem = Bike.of(backendOf(Bike.library()));
    pair = generate();
    publicKey = pair.publicKey();
    Kem.Encapsulation sealed = encapsulate();
    ciphertext = sealed.ciphertext();
    if (!Arrays.equals(decapsulate(), sealed.secret())) {
      throw new IllegalStateException("the ciphertext does not decapsulate");
    }
  }

  @Benchmark
  public Kem.KeyPair generate() {
    return kem.generate(random.nextBytes(Kem.SEED_BYTES));
  }

  @Benchmark
  public Kem.Encapsulation encapsulate() {
    return kem.encapsulate(publicKey, random.nextBytes(Kem.COIN_BYTES));
  }

  @Benchmark
  public byte[] decapsulate() {
    return pair.decapsulate(ciphertext);
  }
}
