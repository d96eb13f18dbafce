package dev.cop4j.matrix.internal;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.Workers;
import dev.cop4j.internal.cop.CopGenerator;
import dev.cop4j.internal.cop.Nanos;
import dev.cop4j.internal.cop.Workload;
import dev.cop4j.internal.crypto.Oracle;
import dev.cop4j.internal.kernel.Block;
import dev.cop4j.internal.kernel.Layout;
import dev.cop4j.internal.kernel.RowKernels;
import dev.cop4j.internal.ot.CotSender;
import dev.cop4j.internal.ot.OtKind;
import dev.cop4j.internal.ot.Pads;
import dev.cop4j.internal.routing.Topology;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.session.Party;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * The matrix COP: Han et al., Concretely Efficient Correlated Oblivious Permutation, section 4. It
 * is secure against a semi-honest party, given correlated OT and AES as a random permutation.
 *
 * <p>As in the network COP, the sender has rows u and the receiver rows v, whose sum is a as far as
 * it has been permuted. Each stage has small COPs from {@link Matrices}, and spends them on u and v
 * at once. That is the composition of section 4.2. The masks of Figure 9, step 7, come once each:
 * since u starts as a uniform a, the first stage's alpha is the mask x, and y is sent at the end.
 */
public final class MatrixStages implements CopGenerator {
  private static final String PHASE = "matrices";

  private final Variant variant;
  private final int blockLog;
  private final Cut cut;

  public MatrixStages(Variant variant, int blockLog, Cut cut) {
    this.variant = variant;
    this.blockLog = blockLog;
    this.cut = cut;
  }

  @Override
  public void send(Party party, OtKind ot, RowBuffer a, RowBuffer u) throws IOException {
    Layout ring = a.ring();
    party.random().fill(a);
    u.copy(a, 0, 0, a.size());
    long total = workload(a.size(), ring).ots();
    if (total == 0) {
      return;
    }
    Matrices[] slots = slots(party, a.size(), ring);
    CotSender ots = party.ots().sender(ot);
    ots.stream(
        total,
        new PackFeeder(
            packs(a.size(), ring),
            slots.length,
            (packs, keys, firstOt) -> {
              for (int i = 0; i < packs.size(); i++) {
                party.random().nextBlock().store(slots[i].message, 0);
              }
              party
                  .workers()
                  .forEach(
                      packs.size(),
                      (worker, i) ->
                          slots[i].send(
                              packs.get(i),
                              keys,
                              (int) (packs.get(i).firstOt() - firstOt),
                              ots.delta(),
                              u));
              for (int i = 0; i < packs.size(); i++) {
                party
                    .channel()
                    .sendWords(slots[i].message, 0, packs.get(i).messageBlocks() * Block.BYTES);
                party.channel().sendRows(slots[i].alpha, 0, packs.get(i).members());
              }
              report(party, packs, total);
            }));
    RowKernels kernels = RowKernels.of(party.backend());
    RowBuffer y = maskSpace(u);
    for (int first = 0; first < u.size(); first += y.size()) {
      int count = Math.min(y.size(), u.size() - first);
      party.random().fill(y, 0, count);
      party.channel().sendRows(y, 0, count);
      kernels.add(ring, u.words(), u.at(first), y.words(), 0, u.words(), u.at(first), count);
    }
  }

  @Override
  public void receive(Party party, OtKind ot, int[] pi, RowBuffer v) throws IOException {
    Layout ring = v.ring();
    long total = workload(pi.length, ring).ots();
    if (total == 0) {
      return;
    }
    party.progress("routing", 0, 1);
    Holes holes = new Holes(party.permuter().route(pi), packs(pi.length, ring), total);
    party.progress("routing", 1, 1);
    Matrices[] slots = slots(party, pi.length, ring);
    party.ots().receiver(ot).stream(
        total,
        holes,
        new PackFeeder(
            packs(pi.length, ring),
            slots.length,
            (packs, keys, firstOt) -> {
              for (int i = 0; i < packs.size(); i++) {
                party
                    .channel()
                    .receiveWords(slots[i].message, 0, packs.get(i).messageBlocks() * Block.BYTES);
                party.channel().receiveRows(slots[i].alpha, 0, packs.get(i).members());
              }
              party
                  .workers()
                  .forEach(
                      packs.size(),
                      (worker, i) ->
                          slots[i].receive(
                              packs.get(i),
                              keys,
                              (int) (packs.get(i).firstOt() - firstOt),
                              holes.choices(),
                              v));
              report(party, packs, total);
            }));
    RowKernels kernels = RowKernels.of(party.backend());
    RowBuffer y = maskSpace(v);
    for (int first = 0; first < v.size(); first += y.size()) {
      int count = Math.min(y.size(), v.size() - first);
      party.channel().receiveRows(y, 0, count);
      kernels.subtract(ring, v.words(), v.at(first), y.words(), 0, v.words(), v.at(first), count);
    }
  }

  private static void report(Party party, List<Pack> packs, long total) {
    Pack last = packs.get(packs.size() - 1);
    party.progress(PHASE, last.firstOt() + last.ots(), total);
  }

  private static RowBuffer maskSpace(RowBuffer rows) {
    return new RowBuffer(rows.ring(), Math.min(rows.size(), RowBuffer.chunkRows(rows.ring())));
  }

  private List<Stage> stages(int n) {
    return cut.stages(new Topology(n), blockLog);
  }

  private Iterator<Pack> packs(int n, Layout ring) {
    return Pack.all(variant, stages(n), ring);
  }

  private Matrices[] slots(Party party, int n, Layout ring) {
    Oracle oracle = party.oracle("matrices");
    Matrices[] slots = new Matrices[slotCount(n, ring, party.workers().threads())];
    Arrays.setAll(
        slots, i -> new Matrices(party, variant, oracle, ring, mostLeaves(n, ring), blockLog));
    return slots;
  }

  private int slotCount(int n, Layout ring, int threads) {
    long packs =
        stages(n).stream()
            .mapToLong(
                stage ->
                    stage.runs().stream()
                        .mapToLong(
                            run -> Bits.ceilDiv(run.groups(), Pack.capacity(run.size(), ring)))
                        .sum())
            .max()
            .orElse(0);
    return Workers.lanes(threads, packs, slotBytes(n, ring));
  }

  private long slotBytes(int n, Layout ring) {
    // A ring that needs no reduction shares its sums' arrays, and a wide one hashes few cells at a
    // time.
    int vectors = ring.needsNoReduction() ? 3 : 5;
    long leaves = mostLeaves(n, ring);
    long rows =
        vectors * leaves
            + 2 * Math.min(leaves, Math.max(Pack.capacity(2, ring), Pads.tileRows(ring)));
    return (rows * ring.randomBlocks() + leaves * (2L * blockLog + 4)) * Block.BYTES;
  }

  /** Returns the most leaves in one row of a pack, which is no less than its members. */
  private int mostLeaves(int n, Layout ring) {
    return stages(n).stream()
        .flatMap(stage -> stage.runs().stream())
        .mapToInt(
            run ->
                Math.min(run.groups(), Pack.capacity(run.size(), ring))
                    << Bits.ceilLog2(run.size()))
        .max()
        .orElse(0);
  }

  @Override
  public String name() {
    boolean usual = (variant == Variant.HALF_TREE) == (cut == Cut.IN_OUTSIDE);
    return (variant == Variant.HALF_TREE ? "matrix-" : "cgp20-")
        + (1 << blockLog)
        + (usual ? "" : "-out-inside");
  }

  /** The holes are addresses. */
  @Override
  public boolean canRunInConstantTime() {
    return false;
  }

  @Override
  public Workload workload(int n, Layout ring) {
    long ots = 0;
    long bytes = n < 2 ? 0 : (long) n * ring.bytesPerRow();
    double nanos = 0;
    double cell =
        Nanos.tweakedPad(ring.unreduced()) + 2 * Nanos.SUMMED_WORD * ring.unreduced().words();
    for (Stage stage : stages(n)) {
      for (Stage.Run run : stage.runs()) {
        int height = Bits.ceilLog2(run.size());
        long trees = (long) run.groups() * variant.treeRows(run.size());
        long members = (long) run.groups() * run.size();
        long seeds = Bits.ceilDiv(run.groups(), Pack.capacity(run.size(), ring));
        double leaf = Nanos.LEAF * (variant == Variant.GGM ? 2 : 1);
        ots += trees * height;
        bytes +=
            (seeds + trees * variant.messageBlocks(height)) * Block.BYTES
                + members * ring.bytesPerRow();
        nanos += (double) trees * (leaf * (1 << height) + Nanos.LEVEL * height);
        nanos +=
            (double) members
                * (cell * run.size()
                    + 2 * Nanos.SWITCHED_WORD * ring.words()
                    + 2 * Nanos.reduction(ring)
                    + Nanos.packing(ring));
      }
    }
    return new Workload(ots, bytes, nanos);
  }

  @Override
  public long workingBytes(int n, Layout ring, int threads) {
    long holes =
        workload(n, ring).ots() / Byte.SIZE + (long) Short.BYTES * new Topology(n).positions();
    return slotCount(n, ring, threads) * slotBytes(n, ring)
        + holes
        + 2 * RowBuffer.heapBytes(ring, RowBuffer.chunkRows(ring));
  }
}
