package dev.cop4j.network;

import dev.cop4j.CopProtocol;
import dev.cop4j.network.internal.Gate;
import dev.cop4j.network.internal.SwitchingNetwork;
import java.util.List;

/** COPs that take one oblivious transfer for each switch of a permutation network. */
public final class NetworkCop extends CopProtocol {
  private NetworkCop(Gate gate) {
    super(List.of(new SwitchingNetwork(gate)));
  }

  /**
   * Returns the protocol of Han et al. (Concretely Efficient Correlated Oblivious Permutation,
   * section 3) on a Waksman network: about n (log n - 1) switches, and one row sent for each. It is
   * the best choice for narrow rows.
   */
  public static NetworkCop waksman() {
    return new NetworkCop(Gate.HALVED);
  }

  /** Returns a baseline, Garimella et al. (2021): a Benes network, and two rows sent a switch. */
  public static NetworkCop gmr21() {
    return new NetworkCop(Gate.GMR21);
  }

  /**
   * Returns a baseline, Mohassel and Sadeghian (2013): the same network, and four rows a switch.
   */
  public static NetworkCop ms13() {
    return new NetworkCop(Gate.MS13);
  }
}
