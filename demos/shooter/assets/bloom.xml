<?xml version="1.0"?>
<!-- Night Bloom: seeds drift out, stop and open into flowers, over a slow spray of pollen. -->
<bulletml type="vertical">
  <action label="top_seeds">
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="sow"><param>1</param></actionRef>
        <actionRef label="sow"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <action label="top_pollen">
    <repeat>
      <times>8</times>
      <action>
        <wait>72</wait>
        <fire><direction type="aim">-16</direction><speed>2.4</speed><bulletRef label="needle"/></fire>
        <repeat>
          <times>2</times>
          <action>
            <fire><direction type="sequence">16</direction><speed>2.4</speed><bulletRef label="needle"/></fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>

  <!-- $1 is the way that the petals curl. -->
  <action label="sow">
    <fire>
      <direction type="absolute">$rand * 360</direction>
      <bulletRef label="globe"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>4</times>
      <action>
        <fire>
          <direction type="sequence">72</direction>
          <bulletRef label="globe"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>100</wait>
  </action>

  <!-- A bullet's label is the name of a shot in actors.toml. -->
  <bullet label="globe">
    <speed>4.6</speed>
    <action>
      <changeSpeed><speed>0.1</speed><term>55</term></changeSpeed>
      <wait>62</wait>
      <repeat>
        <times>16</times>
        <action>
          <fire>
            <direction type="sequence">22.5</direction>
            <bulletRef label="kite"><param>$1</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="kite">
    <speed>0.5</speed>
    <action>
      <changeDirection><direction type="sequence">0.9 * $1</direction><term>80</term></changeDirection>
      <changeSpeed><speed>1.4 + 0.8 * $rank</speed><term>110</term></changeSpeed>
    </action>
  </bullet>

  <bullet label="needle"/>
</bulletml>
